library ieee;
use ieee.std_logic_1164.all;
use work.chacha_types.all;

-- A ring of nine registers, each with a different block in it. One lap is a double round: four steps
-- on the columns, four on the diagonals, and a stage that can swap the block for a new one.
--
-- A block needs 10 laps, or 90 cycles. Since 9 and 10 have no common factor, a swap in every tenth
-- cycle meets each block exactly once, at the end of its last lap. So no block needs a round counter.
entity round_pipeline is
  port (
    clock, clear, advance, swap : in std_ulogic;
    first_state : in matrix;
    -- During a swap, the block that entered nine swaps earlier, after its 20 rounds.
    last_state  : out matrix);
end entity;

architecture rtl of round_pipeline is
  type matrices is array (0 to 8) of matrix;
  signal stages, next_stages : matrices;

  -- Steps 0 to 3 work on the four columns, and steps 4 to 7 on the four diagonals.
  function after_double_round_step(state : matrix; step : natural) return matrix is
    constant SLANT : natural := step / 4;
    variable operands : words(0 to 3);
    variable result   : matrix;
  begin
    for u in 0 to 3 loop
      for row in 0 to 3 loop
        operands(row) := state(4 * row + (u + SLANT * row) mod 4);
      end loop;
      operands := after_step(operands, step mod 4);
      for row in 0 to 3 loop
        result(4 * row + (u + SLANT * row) mod 4) := operands(row);
      end loop;
    end loop;
    return result;
  end function;
begin
  last_state     <= stages(8);
  next_stages(0) <= first_state when swap else last_state;

  each_step : for step in 0 to 7 generate
    next_stages(step + 1) <= after_double_round_step(stages(step), step);
  end generate;

  each_stage : for i in stages'range generate
    storage : entity work.state_register port map (clock, clear, advance, next_stages(i), stages(i));
  end generate;
end architecture;

library ieee;
use ieee.std_logic_1164.all;
use work.chacha_types.all;

-- Chooses the state's next value: the initial state, the state with the units' results in it, or
-- the state moved up so that the next rows reach the adder.
entity input_multiplexer is
  generic (UNIT_COUNT : positive);
  port (
    load, mix, diagonal : in std_ulogic;
    first_state, state : in matrix;
    results        : in words(0 to 4 * UNIT_COUNT - 1);
    next_state     : out matrix);
end entity;

architecture rtl of input_multiplexer is
begin
  each_word : for i in matrix'range generate
    constant ROW : natural := i / 4;
    -- With one unit, each row turns left by a word in every cycle, and is back in place after a round.
    constant COLUMN : natural := (i + UNIT_COUNT) mod 4;
    constant DIAGONAL_NUMBER : natural := (COLUMN - ROW) mod 4;
  begin
    process (all)
    begin
      if load then
        next_state(i) <= first_state(i);
      elsif mix = '0' and ROW + UNIT_COUNT < 4 then
        next_state(i) <= state((i + 4 * UNIT_COUNT) mod 16);
      elsif diagonal = '0' and COLUMN < UNIT_COUNT then
        next_state(i) <= results(4 * (COLUMN mod UNIT_COUNT) + ROW);
      elsif diagonal = '1' and DIAGONAL_NUMBER < UNIT_COUNT then
        next_state(i) <= results(4 * (DIAGONAL_NUMBER mod UNIT_COUNT) + ROW);
      else
        next_state(i) <= state(4 * ROW + COLUMN);
      end if;
    end process;
  end generate;
end architecture;

library ieee;
use ieee.std_logic_1164.all;
use work.chacha_types.all;

-- Gives unit u the column or the diagonal that starts at word u. A lone unit needs no wider choice,
-- because the rows turn past it.
entity selector is
  generic (UNIT_COUNT : positive);
  port (
    state    : in matrix;
    diagonal : in std_ulogic;
    operands : out words(0 to 4 * UNIT_COUNT - 1));
end entity;

architecture rtl of selector is
begin
  each_unit : for u in 0 to UNIT_COUNT - 1 generate
    each_row : for row in 0 to 3 generate
      operands(4 * u + row) <= state(4 * row + (u + row) mod 4) when diagonal else state(4 * row + u);
    end generate;
  end generate;
end architecture;

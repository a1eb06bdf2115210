library ieee;
use ieee.numeric_std.all;
use work.chacha_types.all;

-- The feed-forward, for UNIT_COUNT rows in each beat. The state moves up to meet it, and the initial state is picked by `part`.
entity matrix_adder is
  generic (UNIT_COUNT : positive);
  port (
    first_state, state : in matrix;
    part           : in natural range 0 to 3;
    keystream      : out words(0 to 4 * UNIT_COUNT - 1));
end entity;

architecture rtl of matrix_adder is
begin
  each_word : for i in keystream'range generate
    signal addend : word;
  begin
    addend <= first_state(i) when UNIT_COUNT = 4 or part = 0 else
              first_state((i + 4) mod 16) when part = 1 else
              first_state((i + 8) mod 16) when part = 2 else
              first_state((i + 12) mod 16);
    keystream(i) <= state(i) + addend;
  end generate;
end architecture;

library ieee;
use ieee.std_logic_1164.all;
use work.chacha_types.all;

-- A round has 4 / UNIT_COUNT parts of one cycle each. The output has as many beats, so `part` counts those too.
entity round_counter is
  generic (UNIT_COUNT : positive);
  port (
    clock, clear, mix, beat : in std_ulogic;
    round : out natural range 0 to ROUNDS - 1;
    part  : out natural range 0 to 3;
    diagonal, last_round, last_part : out std_ulogic);
end entity;

architecture rtl of round_counter is
begin
  diagonal   <= '1' when round mod 2 = 1 else '0';
  last_round <= '1' when round = ROUNDS - 1 else '0';
  last_part  <= '1' when part = 4 / UNIT_COUNT - 1 else '0';

  process (clock)
  begin
    if rising_edge(clock) then
      if clear or (last_part and (mix or beat)) then
        part <= 0;
      elsif mix or beat then
        part <= (part + 1) mod (4 / UNIT_COUNT);
      end if;

      if clear or (mix and last_part and last_round) then
        round <= 0;
      elsif mix and last_part then
        round <= round + 1;
      end if;
    end if;
  end process;
end architecture;

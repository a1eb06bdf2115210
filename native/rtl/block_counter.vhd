library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.chacha_types.all;

-- A core sends no block after the one for which `is_last` is high, because the keystream would repeat.
entity block_counter is
  port (
    clock, clear, start, advance : in std_ulogic;
    first   : in word;
    count   : out word;
    is_last : out std_ulogic);
end entity;

architecture rtl of block_counter is
begin
  is_last <= and count;

  process (clock)
  begin
    if rising_edge(clock) then
      if clear then
        count <= (others => '0');
      elsif start then
        count <= first;
      elsif advance then
        count <= count + 1;
      end if;
    end if;
  end process;
end architecture;

library ieee;
use ieee.std_logic_1164.all;
use work.chacha_types.all;

entity state_register is
  port (
    clock, clear, enable : in std_ulogic;
    next_state : in matrix;
    state      : out matrix);
end entity;

architecture rtl of state_register is
begin
  process (clock)
  begin
    if rising_edge(clock) then
      if clear then
        state <= (others => (others => '0'));
      elsif enable then
        state <= next_state;
      end if;
    end if;
  end process;
end architecture;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

-- Counts off the associated data, or the message, in beats of 16 bytes.
entity byte_counter is
  port (
    clock, clear, start, beat : in std_ulogic;
    length      : in std_ulogic_vector(37 downto 0);
    kept_length : out std_ulogic_vector(37 downto 0);
    -- Bit i is high if the next beat has a byte i, so bit 0 is low when no beat is left.
    -- It is right from the second cycle after `start` or `beat`.
    has_byte    : out std_ulogic_vector(0 to 15));
end entity;

architecture rtl of byte_counter is
  -- The whole beats that are left. The top bit is set once the short beat after them has gone too.
  signal whole_beats : unsigned(34 downto 0);
begin
  process (clock)
  begin
    if rising_edge(clock) then
      if start then
        kept_length <= length;
        whole_beats <= '0' & unsigned(length(37 downto 4));
      elsif beat then
        whole_beats <= whole_beats - 1;
      end if;

      for i in has_byte'range loop
        if whole_beats(33 downto 0) /= 0 or unsigned(kept_length(3 downto 0)) > i then
          has_byte(i) <= not whole_beats(34);
        else
          has_byte(i) <= '0';
        end if;
      end loop;

      if clear then
        kept_length <= (others => '0');
        whole_beats <= (others => '0');
        has_byte    <= (others => '0');
      end if;
    end if;
  end process;
end architecture;

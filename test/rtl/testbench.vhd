library ieee;
use ieee.std_logic_1164.all;
use std.textio.all;

-- Drives the core with one line of standard input in each cycle. scripts/lib/rtl.ts reads the waveform.
entity testbench is
  generic (UNIT_COUNT : positive);
end entity;

architecture replay of testbench is
  signal clock, reset, start_valid, in_valid, in_last, out_ready : std_ulogic := '0';
  signal key     : std_ulogic_vector(255 downto 0);
  signal nonce   : std_ulogic_vector(95 downto 0);
  signal counter : std_ulogic_vector(31 downto 0);
  signal in_data : std_ulogic_vector(128 * UNIT_COUNT - 1 downto 0);
begin
  core : entity work.chacha20 generic map (UNIT_COUNT)
    port map (
      clock => clock, reset => reset, start_valid => start_valid, key => key, nonce => nonce, counter => counter,
      in_valid => in_valid, in_last => in_last, in_data => in_data, out_ready => out_ready);

  process
    variable text  : line;
    variable flags : std_ulogic_vector(1 to 5);
    variable bits  : std_ulogic_vector(384 + in_data'length - 1 downto 0);
  begin
    while not endfile(input) loop
      readline(input, text);
      read(text, flags);
      hread(text, bits);
      (reset, start_valid, in_valid, in_last, out_ready) <= flags;
      key     <= bits(255 downto 0);
      nonce   <= bits(351 downto 256);
      counter <= bits(383 downto 352);
      in_data <= bits(bits'high downto 384);
      clock   <= '0', '1' after 5 ns;
      wait for 10 ns;
    end loop;
    wait;
  end process;
end architecture;

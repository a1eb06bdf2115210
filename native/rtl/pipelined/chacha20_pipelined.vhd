library ieee;
use ieee.std_logic_1164.all;

-- ChaCha20 as in RFC 8439, with nine blocks in flight. It has the ports of `chacha20` with one unit,
-- which docs/hardware.md describes. No transition depends on the key or the data.
entity chacha20_pipelined is
  port (
    clock, reset : in std_ulogic;

    start_valid : in std_ulogic;
    start_ready : out std_ulogic;
    key         : in std_ulogic_vector(255 downto 0);
    nonce       : in std_ulogic_vector(95 downto 0);
    counter     : in std_ulogic_vector(31 downto 0);

    in_valid, in_last : in std_ulogic;
    in_ready          : out std_ulogic;
    in_data           : in std_ulogic_vector(127 downto 0);

    out_valid : out std_ulogic;
    out_ready : in std_ulogic;
    out_data  : out std_ulogic_vector(127 downto 0);

    exhausted : out std_ulogic);
end entity;

architecture rtl of chacha20_pipelined is
  -- `clear` reaches every flip-flop, so it is a register: the wipe takes the cycle after its cause.
  signal clear, idle, is_cut_short : std_ulogic;
  signal start, emit, beat, row_valid, is_last_row : std_ulogic;
  signal row : std_ulogic_vector(127 downto 0);
begin
  -- Nothing is taken or given during a reset, so nothing is lost to one.
  start_ready <= not reset and idle;
  in_ready    <= not reset and emit and out_ready;
  out_valid   <= not reset and emit and in_valid;
  exhausted   <= idle and is_cut_short;

  -- These need not heed a reset, because the wipe that follows undoes them.
  emit  <= row_valid and not clear;
  start <= idle and start_valid;
  beat  <= emit and in_valid and out_ready;

  generator : entity work.keystream_generator
    port map (
      clock => clock, clear => clear, start => start, key => key, nonce => nonce, counter => counter,
      row_valid => row_valid, take => beat, row => row, row_number => open, is_last_row => is_last_row);

  encryption : entity work.xor_stage generic map (UNIT_COUNT => 1) port map (out_valid, row, in_data, out_data);

  process (clock)
  begin
    if rising_edge(clock) then
      clear <= reset or (beat and (in_last or is_last_row));
      idle  <= (idle or clear) and not start and not reset;

      if reset or start then
        is_cut_short <= '0';
      elsif beat then
        is_cut_short <= not in_last;
      end if;
    end if;
  end process;
end architecture;

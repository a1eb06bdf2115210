library ieee;
use ieee.std_logic_1164.all;

-- No transition depends on the key or the data.
entity controller is
  port (
    clock, reset : in std_ulogic;
    start_valid, in_valid, in_last, out_ready : in std_ulogic;
    last_round, last_part, last_block : in std_ulogic;
    start_ready, in_ready, out_valid, exhausted : out std_ulogic;
    start, load, mix, beat, advance, clear : out std_ulogic);
end entity;

architecture rtl of controller is
  type phase_type is (idle, loading, mixing, emitting, spent);
  signal phase : phase_type;
  signal emit  : std_ulogic;
begin
  load      <= '1' when phase = loading else '0';
  mix       <= '1' when phase = mixing else '0';
  exhausted <= '1' when phase = spent else '0';
  -- Nothing is taken or given during a reset, so nothing is lost to one.
  emit        <= not reset when phase = emitting else '0';
  start_ready <= not reset when phase = idle or phase = spent else '0';

  in_ready  <= emit and out_ready;
  out_valid <= emit and in_valid;
  start     <= start_ready and start_valid;
  beat      <= out_valid and out_ready;
  advance   <= beat and last_part;
  -- Wipes the key and the state, and wins over `advance`.
  clear <= reset or (beat and in_last) or (advance and last_block);

  process (clock)
  begin
    if rising_edge(clock) then
      if reset or (beat and in_last) then
        phase <= idle;
      elsif advance and last_block then
        phase <= spent;
      elsif start or advance then
        phase <= loading;
      elsif load then
        phase <= mixing;
      elsif mix and last_round and last_part then
        phase <= emitting;
      end if;
    end if;
  end process;
end architecture;

library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.chacha_types.all;

-- ChaCha20 as in RFC 8439. docs/hardware.md describes the ports.
entity chacha20 is
  -- Quarter-round units: 1 or 4.
  generic (UNIT_COUNT : positive := 1);
  port (
    clock, reset : in std_ulogic;

    start_valid : in std_ulogic;
    start_ready : out std_ulogic;
    key         : in std_ulogic_vector(255 downto 0);
    nonce       : in std_ulogic_vector(95 downto 0);
    counter     : in std_ulogic_vector(31 downto 0);

    in_valid, in_last : in std_ulogic;
    in_ready          : out std_ulogic;
    in_data           : in std_ulogic_vector(128 * UNIT_COUNT - 1 downto 0);

    out_valid : out std_ulogic;
    out_ready : in std_ulogic;
    out_data  : out std_ulogic_vector(128 * UNIT_COUNT - 1 downto 0);

    exhausted : out std_ulogic);
end entity;

architecture rtl of chacha20 is
  signal start, load, mix, beat, advance, clear       : std_ulogic;
  signal diagonal, last_round, last_part, last_block : std_ulogic;
  signal round : natural range 0 to ROUNDS - 1;
  signal part  : natural range 0 to 3;
  signal count : word;
  signal first_state, state, next_state   : matrix;
  signal operands, results, keystream : words(0 to 4 * UNIT_COUNT - 1);
  signal key_words      : words(0 to 7);
  signal nonce_words    : words(0 to 2);
  signal first_count    : word;
  signal keystream_bits : std_ulogic_vector(out_data'range);
  signal state_changes  : std_ulogic;
  -- Only for waveform files, which cannot hold arrays of words. Synthesis drops them.
  signal initial_bits, state_bits : std_ulogic_vector(511 downto 0);
begin
  assert UNIT_COUNT = 1 or UNIT_COUNT = 4 report "UNIT_COUNT must be 1 or 4" severity failure;

  key_words      <= to_words(key);
  nonce_words    <= to_words(nonce);
  first_count    <= unsigned(counter);
  keystream_bits <= to_bits(keystream);
  state_changes  <= load or mix or beat;
  initial_bits   <= to_bits(first_state);
  state_bits     <= to_bits(state);

  control : entity work.controller
    port map (
      clock => clock, reset => reset,
      start_valid => start_valid, in_valid => in_valid, in_last => in_last, out_ready => out_ready,
      last_round => last_round, last_part => last_part, last_block => last_block,
      start_ready => start_ready, in_ready => in_ready, out_valid => out_valid, exhausted => exhausted,
      start => start, load => load, mix => mix, beat => beat, advance => advance, clear => clear);

  blocks : entity work.block_counter port map (clock, clear, start, advance, first_count, count, last_block);

  progress : entity work.round_counter generic map (UNIT_COUNT)
    port map (clock, clear, mix, beat, round, part, diagonal, last_round, last_part);

  assembly : entity work.state_assembly port map (clock, clear, start, key_words, nonce_words, count, first_state);

  multiplexer : entity work.input_multiplexer generic map (UNIT_COUNT)
    port map (load, mix, diagonal, first_state, state, results, next_state);

  storage : entity work.state_register port map (clock, clear, state_changes, next_state, state);

  selection : entity work.selector generic map (UNIT_COUNT) port map (state, diagonal, operands);

  each_unit : for u in 0 to UNIT_COUNT - 1 generate
    mixer : entity work.quarter_round port map (operands(4 * u to 4 * u + 3), results(4 * u to 4 * u + 3));
  end generate;

  adder : entity work.matrix_adder generic map (UNIT_COUNT) port map (first_state, state, part, keystream);

  encryption : entity work.xor_stage generic map (UNIT_COUNT) port map (out_valid, keystream_bits, in_data, out_data);
end architecture;

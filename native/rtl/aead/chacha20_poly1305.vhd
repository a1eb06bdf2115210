library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

-- ChaCha20-Poly1305 as in RFC 8439, sealing and opening. docs/hardware.md describes the ports.
entity chacha20_poly1305 is
  port (
    clock, reset : in std_ulogic;

    start_valid : in std_ulogic;
    start_ready : out std_ulogic;
    opening     : in std_ulogic;
    key         : in std_ulogic_vector(255 downto 0);
    nonce       : in std_ulogic_vector(95 downto 0);
    -- In bytes. The message's length does not count the tag.
    aad_length, message_length : in std_ulogic_vector(37 downto 0);

    -- The associated data, then the message and, when opening, the tag. Each begins a new beat.
    in_valid : in std_ulogic;
    in_ready : out std_ulogic;
    in_data  : in std_ulogic_vector(127 downto 0);

    out_valid  : out std_ulogic;
    out_ready  : in std_ulogic;
    ciphertext : out std_ulogic_vector(127 downto 0);
    -- This leaves BEFORE the tag is checked, so an attacker may have chosen it. Keep it in a buffer
    -- that nothing reads, and erase it unless the result is `authentic`.
    unverified_plaintext : out std_ulogic_vector(127 downto 0);

    result_valid : out std_ulogic;
    result_ready : in std_ulogic;
    tag          : out std_ulogic_vector(127 downto 0);
    authentic, too_long : out std_ulogic);
end entity;

architecture rtl of chacha20_poly1305 is
  subtype beat_bits is std_ulogic_vector(127 downto 0);

  signal at_key, at_aad, at_message, at_lengths, is_opening : std_ulogic;
  signal start, take_row, aad_beat, message_beat, finish, refuse, clear : std_ulogic;
  signal row_valid, mac_valid, mac_ready, mac_done, is_too_long : std_ulogic;
  signal row_number : unsigned(1 downto 0);
  signal kept_aad_length, kept_message_length : std_ulogic_vector(37 downto 0);
  signal aad_bytes, message_bytes : std_ulogic_vector(0 to 15);
  signal row, lengths, mac_tag, kept_tag : beat_bits;
  signal mac_data : std_ulogic_vector(128 downto 0);
  signal tags_match, was_refused : std_ulogic;

  -- Zeros in place of each byte whose bit is low.
  function only_bytes(data : beat_bits; has_byte : std_ulogic_vector(0 to 15)) return beat_bits is
    variable result : beat_bits;
  begin
    for i in has_byte'range loop
      result(8 * i + 7 downto 8 * i) := data(8 * i + 7 downto 8 * i) and has_byte(i);
    end loop;
    return result;
  end function;
begin
  control : entity work.aead_controller
    port map (
      clock => clock, reset => reset,
      start_valid => start_valid, opening => opening, in_valid => in_valid, out_ready => out_ready, result_ready => result_ready,
      start_ready => start_ready, in_ready => in_ready, out_valid => out_valid, result_valid => result_valid,
      is_too_long => is_too_long, aad_is_left => aad_bytes(0), message_is_left => message_bytes(0),
      row_valid => row_valid, mac_ready => mac_ready, mac_done => mac_done, row_number => row_number,
      at_key => at_key, at_aad => at_aad, at_message => at_message, at_lengths => at_lengths,
      is_opening => is_opening, start => start, take_row => take_row, aad_beat => aad_beat, message_beat => message_beat,
      mac_valid => mac_valid, finish => finish, refuse => refuse, clear => clear);

  aad_counter : entity work.byte_counter port map (clock, clear, start, aad_beat, aad_length, kept_aad_length, aad_bytes);

  message_counter : entity work.byte_counter
    port map (clock, clear, start, message_beat, message_length, kept_message_length, message_bytes);

  generator : entity work.keystream_generator
    port map (
      clock => clock, clear => clear, start => start, key => key, nonce => nonce, counter => x"00000000",
      row_valid => row_valid, take => take_row, row => row, row_number => row_number, is_last_row => open);

  authenticator : entity work.poly1305
    port map (
      clock => clock, clear => clear, in_valid => mac_valid, in_last => at_lengths, in_ready => mac_ready,
      in_data => mac_data, done => mac_done, tag => mac_tag);

  ciphertext           <= only_bytes(in_data xor row, message_bytes and (out_valid and not is_opening));
  unverified_plaintext <= only_bytes(in_data xor row, message_bytes and (out_valid and is_opening));

  -- Poly1305 gets keystream for its key, and input XOR keystream when sealing. Otherwise it gets the input, or the lengths.
  lengths  <= 26x"0" & kept_message_length & 26x"0" & kept_aad_length;
  mac_data <= '1' & (
    only_bytes(row, at_key or (message_bytes and (at_message and not is_opening))) xor
    only_bytes(in_data, (aad_bytes and at_aad) or (message_bytes and at_message)) xor
    (lengths and at_lengths));

  tag       <= kept_tag and result_valid;
  authentic <= tags_match and result_valid;
  too_long  <= was_refused and result_valid;

  process (clock)
  begin
    if rising_edge(clock) then
      -- Block 0 is Poly1305's key, so the counter has 2^32 - 1 blocks for the message: 2^38 - 64 bytes.
      is_too_long <= not clear and (and kept_message_length(37 downto 6)) and (or kept_message_length(5 downto 0));

      if reset or (result_valid and result_ready) then
        kept_tag    <= (others => '0');
        tags_match  <= '0';
        was_refused <= '0';
      elsif refuse then
        was_refused <= '1';
      elsif finish and is_opening then
        -- The right tag of a forged message must not leave the core.
        tags_match <= nor (mac_tag xor in_data);
      elsif finish then
        kept_tag <= mac_tag;
      end if;
    end if;
  end process;
end architecture;

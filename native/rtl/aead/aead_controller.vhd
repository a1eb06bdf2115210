library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

-- Leads a message through the steps of RFC 8439, 2.8. It sees no key, data or tag, and not the
-- verdict either, so its timing depends only on the lengths and the handshakes.
entity aead_controller is
  port (
    clock, reset : in std_ulogic;
    start_valid, opening, in_valid, out_ready, result_ready : in std_ulogic;
    start_ready, in_ready, out_valid, result_valid : out std_ulogic;

    is_too_long, aad_is_left, message_is_left, row_valid, mac_ready, mac_done : in std_ulogic;
    row_number : in unsigned(1 downto 0);

    -- What Poly1305 is being given. At most one is high.
    at_key, at_aad, at_message, at_lengths : out std_ulogic;
    is_opening, start, take_row, aad_beat, message_beat, mac_valid, finish, refuse : out std_ulogic;
    -- It reaches every flip-flop, so it is a register: the wipe takes the cycle after its cause.
    clear : out std_ulogic);
end entity;

architecture rtl of aead_controller is
  -- The state is one-hot: exactly one of these three, the four `at_` ports and `clear` is high.
  signal idle, at_tag, at_result : std_ulogic;
  signal has_result, takes_aad, takes_message, takes_tag, key_row, key_ends : std_ulogic;
begin
  -- Nothing is taken or given during a reset, so nothing is lost to one.
  start_ready  <= not reset and idle;
  in_ready     <= not reset and (takes_aad or (takes_message and out_ready) or takes_tag);
  out_valid    <= not reset and takes_message and in_valid;
  result_valid <= not reset and at_result;

  -- `mac_ready` is low after a beat, for as long as the byte counters need to catch up.
  takes_aad     <= at_aad and aad_is_left and mac_ready;
  takes_message <= at_message and message_is_left and mac_ready and row_valid;
  takes_tag     <= at_tag and mac_done and is_opening;

  -- These need not heed a reset, because the wipe that follows undoes them.
  start        <= idle and start_valid;
  aad_beat     <= takes_aad and in_valid;
  message_beat <= takes_message and in_valid and out_ready;
  finish       <= at_tag and mac_done and (in_valid or not is_opening);
  refuse       <= at_key and is_too_long;

  -- The first block's rows 0 and 1 are r and s. Its other two rows are dropped.
  key_row   <= at_key and row_valid;
  key_ends  <= key_row and (and row_number);
  take_row  <= (key_row and (mac_ready or row_number(1))) or message_beat;
  mac_valid <= (key_row and not row_number(1)) or aad_beat or message_beat or at_lengths;

  process (clock)
  begin
    if rising_edge(clock) then
      idle       <= (clear and not has_result) or (at_result and result_ready) or (idle and not start_valid);
      at_key     <= start or (at_key and not key_ends and not refuse);
      at_aad     <= key_ends or (at_aad and aad_is_left);
      at_message <= (at_aad and not aad_is_left) or (at_message and message_is_left);
      at_lengths <= (at_message and not message_is_left) or (at_lengths and not mac_ready);
      at_tag     <= (at_lengths and mac_ready) or (at_tag and not finish);
      clear      <= finish or refuse;
      has_result <= finish or refuse;
      at_result  <= has_result or (at_result and not result_ready);
      is_opening <= (start and opening) or (is_opening and not clear);

      if reset then
        clear <= '1';
        (idle, at_key, at_aad, at_message, at_lengths, at_tag, has_result, at_result) <= std_ulogic_vector'(x"00");
      end if;
    end if;
  end process;
end architecture;

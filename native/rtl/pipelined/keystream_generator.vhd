library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.chacha_types.all;

-- Gives ChaCha20's keystream in rows of 16 bytes, and a block in every 10 cycles. The pipeline
-- pauses while a row of the finished block is still to be taken. A message ends with `clear`.
entity keystream_generator is
  port (
    clock, clear, start : in std_ulogic;
    key     : in std_ulogic_vector(255 downto 0);
    nonce   : in std_ulogic_vector(95 downto 0);
    counter : in std_ulogic_vector(31 downto 0);

    row_valid  : out std_ulogic;
    take       : in std_ulogic;
    row        : out std_ulogic_vector(127 downto 0);
    row_number : out unsigned(1 downto 0);
    -- The last row of the counter's last block. Later rows would repeat the keystream.
    is_last_row : out std_ulogic);
end entity;

architecture rtl of keystream_generator is
  signal started, may_swap, advance, swap, finish : std_ulogic;
  signal cycle : std_ulogic_vector(0 to 9);
  -- Gains a one at each swap. The first nine swaps only fill the pipeline.
  signal filled : std_ulogic_vector(0 to 8);
  signal key_words   : words(0 to 7);
  signal nonce_words : words(0 to 2);
  signal first_count, entering_count, leaving_count : word;
  signal last_block_leaves, holds_last_block : std_ulogic;
  signal entering_state, leaving_state, mixed, sum, keystream : matrix;
begin
  key_words   <= to_words(key);
  nonce_words <= to_words(nonce);
  first_count <= unsigned(counter);

  may_swap <= started and not row_valid;
  swap     <= cycle(0);
  finish   <= swap and filled(filled'high);

  timer : entity work.slot_timer generic map (cycle'length) port map (clock, clear, may_swap, advance, cycle);

  entry_counter : entity work.block_counter port map (clock, clear, start, swap, first_count, entering_count, open);
  exit_counter  : entity work.block_counter port map (clock, clear, start, finish, first_count, leaving_count, last_block_leaves);

  assembly : entity work.state_assembly port map (clock, clear, start, key_words, nonce_words, entering_count, entering_state);
  -- The initial state of the block that leaves the pipeline differs only in its counter.
  leaving_state <= entering_state(0 to 11) & leaving_count & entering_state(13 to 15);

  pipeline : entity work.round_pipeline port map (clock, clear, advance, swap, entering_state, mixed);

  adder : entity work.matrix_adder generic map (UNIT_COUNT => 4) port map (leaving_state, mixed, 0, sum);

  storage : entity work.state_register port map (clock, clear, finish, sum, keystream);

  row <= to_bits(keystream(0 to 3)) when row_number = 0 else
         to_bits(keystream(4 to 7)) when row_number = 1 else
         to_bits(keystream(8 to 11)) when row_number = 2 else
         to_bits(keystream(12 to 15));
  is_last_row <= holds_last_block and (and row_number);

  process (clock)
  begin
    if rising_edge(clock) then
      if start then
        started <= '1';
      end if;
      if swap then
        filled <= '1' & filled(0 to filled'high - 1);
      end if;
      if finish then
        row_valid        <= '1';
        holds_last_block <= last_block_leaves;
      elsif take then
        row_valid  <= nand row_number;
        row_number <= row_number + 1;
      end if;

      if clear then
        started          <= '0';
        filled           <= (others => '0');
        row_valid        <= '0';
        row_number       <= (others => '0');
        holds_last_block <= '0';
      end if;
    end if;
  end process;
end architecture;

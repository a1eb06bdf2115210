library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.poly1305_types.all;

-- Poly1305 (RFC 8439, 2.5), at one block in five cycles. After `clear`, it takes r, then s, and
-- then one or more blocks, each with its padding bit. The tag stays until the next `clear`.
--
-- A multiplication takes ten cycles, so two are in flight: the even and the odd blocks have a lane
-- each. A block is added to its lane, which is then multiplied by r^2, or by r for the last block.
-- That gives every block its right power of r, so the sum of the lanes is the RFC's accumulator.
entity poly1305 is
  port (
    clock, clear : in std_ulogic;

    in_valid, in_last : in std_ulogic;
    -- Low for at least two cycles after each beat.
    in_ready          : out std_ulogic;
    in_data           : in std_ulogic_vector(128 downto 0);

    done : out std_ulogic;
    tag  : out std_ulogic_vector(127 downto 0));
end entity;

architecture rtl of poly1305 is
  -- One word at a time, because GHDL 2.0 writes wrong Verilog for a wider constant.
  function clamped(r : unsigned) return unsigned is
  begin
    return (r(127 downto 96) and x"0ffffffc") & (r(95 downto 64) and x"0ffffffc") &
           (r(63 downto 32) and x"0ffffffc") & (r(31 downto 0) and x"0fffffff");
  end function;

  -- What the current slot does. The slot that stores s also waits for r^2.
  type phase_type is (idle, squaring_r, storing_s, absorbing, absorbing_last, draining);
  signal phase : phase_type;
  signal cycle : std_ulogic_vector(0 to 4);
  signal may_begin, advance, load_s, lanes_are_next, finalise : std_ulogic;

  -- The input waits here for its slot.
  signal waiting : unsigned(in_data'range);
  signal is_waiting, waiting_is_last : std_ulogic;

  signal r, r_squared, factor, product, lane : limbs;
  signal message : unsigned(129 downto 0);
  signal digits  : digit_pair;
begin
  in_ready  <= not is_waiting;
  may_begin <= '1' when phase = absorbing_last or phase = draining else is_waiting;
  factor    <= r when phase = squaring_r or phase = absorbing_last else r_squared;
  load_s    <= '1' when phase = squaring_r else '0';
  lanes_are_next <= cycle(0) when phase = absorbing_last else '0';

  timer : entity work.slot_timer generic map (cycle'length) port map (clock, clear, may_begin, advance, cycle);

  multiplier : entity work.poly1305_multiplier port map (clock, clear, advance, cycle, factor, digits, product);

  finaliser : entity work.poly1305_finaliser port map (clock, clear, load_s, waiting(127 downto 0), finalise, digits, done, tag);

  process (clock)
  begin
    if rising_edge(clock) then
      finalise   <= lanes_are_next;
      is_waiting <= (is_waiting or in_valid) and not (is_waiting and cycle(0));
      if in_ready then
        waiting         <= unsigned(in_data);
        waiting_is_last <= in_last;
      end if;

      if advance then
        for i in digits'range loop
          digits(i) <= resize(lane(i), digit'length) + message(LIMB_BITS * (i + 1) - 1 downto LIMB_BITS * i);
        end loop;
        lane(0 to 7) <= lane(2 to 9);
        message      <= shift_right(message, 2 * LIMB_BITS);
      end if;

      if cycle(0) then
        lane <= product;
        if phase = idle then
          phase   <= squaring_r;
          r       <= to_limbs(clamped(waiting));
          message <= resize(clamped(waiting), message'length);
        elsif phase = squaring_r then
          phase <= storing_s;
        elsif phase = storing_s or phase = absorbing then
          phase   <= absorbing_last when waiting_is_last else absorbing;
          message <= resize(waiting, message'length);
        else
          phase <= draining;
        end if;
        if phase = storing_s then
          r_squared <= product;
          lane      <= ZERO_LIMBS;
        end if;
      end if;

      if clear then
        phase           <= idle;
        finalise        <= '0';
        is_waiting      <= '0';
        waiting_is_last <= '0';
        waiting         <= (others => '0');
        r               <= ZERO_LIMBS;
        r_squared       <= ZERO_LIMBS;
        lane            <= ZERO_LIMBS;
        message         <= (others => '0');
        digits          <= (others => (others => '0'));
      end if;
    end if;
  end process;
end architecture;

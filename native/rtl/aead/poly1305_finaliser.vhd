library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.poly1305_types.all;

-- Adds the two lanes, reduces their sum h fully, and adds s. The ten cycles after `start` bring
-- the lanes' digits. A 130-bit adder would set the clock, so each of four passes adds 26 bits in a
-- cycle. The carry out of a pass is multiplied by 5 and added in the next, which subtracts p = 2^130 - 5.
--
-- The sum starts at 5 and not at 0, so it overflows exactly when h has reached p. The first two passes
-- add the lanes, and the third adds only the carry. The sum and its carry are then (h mod p) + 5.
-- The last pass adds s and p. Only 128 bits are kept, so adding p takes the 5 away.
entity poly1305_finaliser is
  port (
    clock, clear : in std_ulogic;
    load_s : in std_ulogic;
    s      : in unsigned(127 downto 0);
    start  : in std_ulogic;
    digits : in digit_pair;
    done   : out std_ulogic;
    tag    : out std_ulogic_vector(127 downto 0));
end entity;

architecture rtl of poly1305_finaliser is
  constant WIDTH : positive := 2 * LIMB_BITS;
  subtype partial_sum is unsigned(WIDTH + 1 downto 0);
  constant P_LOWEST : partial_sum := to_unsigned(2 ** WIDTH - 5, partial_sum'length);
  constant P_OTHERS : partial_sum := to_unsigned(2 ** WIDTH - 1, partial_sum'length);

  -- One-hot counters for the next addend: the number of its pass, and which 26 bits of the sum it is for.
  signal pass   : std_ulogic_vector(0 to 3);
  signal place  : std_ulogic_vector(0 to 4);
  signal adding : std_ulogic;
  signal kept_s, sum : unsigned(129 downto 0);
  -- A lane's limbs are below 3 * 2^12, so an addend is below 2^27, and a carry is at most 3 before it is multiplied.
  signal addend : partial_sum;
  signal carry  : unsigned(3 downto 0);
begin
  tag <= std_ulogic_vector(sum(tag'range));

  process (clock)
    variable total  : partial_sum;
    variable excess : unsigned(1 downto 0);
  begin
    if rising_edge(clock) then
      adding <= or pass;
      done   <= done or (adding and nor pass);
      place  <= (start or place(4)) & place(0 to 3);
      if start or place(4) then
        pass <= start & pass(0 to 2);
      end if;

      if load_s then
        kept_s <= resize(s, kept_s'length);
      elsif pass(3) then
        kept_s <= shift_right(kept_s, WIDTH);
      end if;

      if pass(0) or pass(1) then
        addend <= digits(0) + shift_left(resize(digits(1), addend'length), LIMB_BITS);
      elsif pass(2) then
        addend <= (others => '0');
      elsif place(0) then
        addend <= kept_s(WIDTH - 1 downto 0) + P_LOWEST;
      else
        addend <= kept_s(WIDTH - 1 downto 0) + P_OTHERS;
      end if;

      total := addend + sum(WIDTH - 1 downto 0) + carry;
      if start then
        carry <= to_unsigned(5, carry'length);
      elsif adding then
        sum <= total(WIDTH - 1 downto 0) & sum(sum'high downto WIDTH);
        -- `place` is a cycle ahead, so place(0) marks the top of the sum. For two bits, x & x is 4x + x = 5x.
        excess := total(WIDTH + 1 downto WIDTH);
        carry  <= excess & excess when place(0) else "00" & excess;
      end if;

      if clear then
        adding <= '0';
        done   <= '0';
        pass   <= (others => '0');
        place  <= (others => '0');
        kept_s <= (others => '0');
        addend <= (others => '0');
        carry  <= (others => '0');
        sum    <= (others => '0');
      end if;
    end if;
  end process;
end architecture;

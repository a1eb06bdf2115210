library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;
use work.poly1305_types.all;

-- Multiplies modulo 2^130 - 5, with 20 hardware multipliers. It begins a product in each slot of five cycles.
-- It reads `factor` in cycle 1, and the other operand's five pairs of digits in the cycles after
-- that. `product` is right in cycle 0 of the second slot from there.
--
-- Nothing overflows. Limbs are below 2^14, so a digit is below 3 * 2^13 and a coefficient is below 5 * 2^14.
-- A column of ten products is then below 150 * 2^27 < 2^35. The first carry step leaves less than
-- 2^13 + 750 * 2^14 < 2^24 in column 0, and less than 2^22 in the others. The second adds less than
-- 5 * 2^9 to 13 bits, so the product's limbs are below 2^14 again.
entity poly1305_multiplier is
  port (
    clock, clear, advance : in std_ulogic;
    cycle   : in std_ulogic_vector(0 to 4);
    factor  : in limbs;
    digits  : in digit_pair;
    product : out limbs);
end entity;

architecture rtl of poly1305_multiplier is
  subtype coefficient is unsigned(16 downto 0);
  subtype column is unsigned(34 downto 0);
  type coefficients is array (0 to 10) of coefficient;
  type columns is array (limbs'range) of column;

  -- For column i, the even digit is multiplied by window(i + 1), and the odd digit by window(i).
  -- The window moves by two limbs in each cycle. A limb that leaves the top comes back times 5.
  signal window : coefficients;
  signal even_products, odd_products, pair_sums, totals, carried : columns;

  -- Every column keeps 13 bits, and takes the excess of the column below it.
  function after_carry(sums : columns) return columns is
    variable excess : column;
    variable result : columns;
  begin
    for i in sums'range loop
      excess := shift_right(sums((i + 9) mod 10), LIMB_BITS);
      if i = 0 then
        excess := times_five(excess);
      end if;
      result(i) := sums(i)(LIMB_BITS - 1 downto 0) + excess;
    end loop;
    return result;
  end function;
begin
  process (all)
    variable sums : columns;
  begin
    sums := after_carry(carried);
    for i in product'range loop
      product(i) <= sums(i)(limb'range);
    end loop;
  end process;

  process (clock)
  begin
    if rising_edge(clock) then
      if clear then
        window        <= (others => (others => '0'));
        even_products <= (others => (others => '0'));
        odd_products  <= (others => (others => '0'));
        pair_sums     <= (others => (others => '0'));
        totals        <= (others => (others => '0'));
        carried       <= (others => (others => '0'));
      elsif advance then
        if cycle(1) then
          window(0) <= times_five(resize(factor(9), coefficient'length));
          for i in factor'range loop
            window(i + 1) <= resize(factor(i), coefficient'length);
          end loop;
        else
          window(0)       <= times_five(window(8));
          window(1)       <= times_five(window(9));
          window(2 to 10) <= window(0 to 8);
        end if;

        for i in columns'range loop
          even_products(i) <= resize(digits(0) * window(i + 1), column'length);
          odd_products(i)  <= resize(digits(1) * window(i), column'length);
          pair_sums(i)     <= even_products(i) + odd_products(i);
          if cycle(4) then
            totals(i) <= pair_sums(i);
          else
            totals(i) <= totals(i) + pair_sums(i);
          end if;
        end loop;
        carried <= after_carry(totals);
      end if;
    end if;
  end process;
end architecture;

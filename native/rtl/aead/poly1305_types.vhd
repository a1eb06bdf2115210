library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

-- A number modulo p = 2^130 - 5 is ten limbs, and limb i has the weight 2^(13 * i). Ten limbs end
-- exactly at 2^130, which is 5 modulo p, so what overflows the top limb comes back times 5.
-- Carries are lazy: a limb may be somewhat more than 13 bits.
package poly1305_types is
  constant LIMB_BITS : positive := 13;

  subtype limb is unsigned(13 downto 0);
  type limbs is array (0 to 9) of limb;
  constant ZERO_LIMBS : limbs := (others => (others => '0'));

  -- The sum of a limb and 13 bits of the message. The pipeline moves two in each cycle, lowest first.
  subtype digit is unsigned(14 downto 0);
  type digit_pair is array (0 to 1) of digit;

  function to_limbs(number : unsigned) return limbs;
  -- The result has the width of the argument, so the caller must leave room.
  function times_five(number : unsigned) return unsigned;
end package;

package body poly1305_types is
  function to_limbs(number : unsigned) return limbs is
    variable bits   : unsigned(129 downto 0);
    variable result : limbs;
  begin
    bits := resize(number, bits'length);
    for i in result'range loop
      result(i) := '0' & bits(LIMB_BITS * (i + 1) - 1 downto LIMB_BITS * i);
    end loop;
    return result;
  end function;

  function times_five(number : unsigned) return unsigned is
  begin
    return shift_left(number, 2) + number;
  end function;
end package body;

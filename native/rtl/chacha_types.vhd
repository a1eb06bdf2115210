library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

package chacha_types is
  subtype word is unsigned(31 downto 0);
  type words is array (natural range <>) of word;
  -- Word 4 * row + column.
  subtype matrix is words(0 to 15);

  constant ROUNDS : positive := 20;

  -- On a port, byte i is bits 8 * i + 7 downto 8 * i, so words are little-endian as in RFC 8439.
  function to_words(bits : std_ulogic_vector) return words;
  function to_bits(list : words) return std_ulogic_vector;

  -- One of the four steps of the quarter-round (RFC 8439, 2.1): an addition, an XOR and a rotation.
  function after_step(operands : words(0 to 3); step : natural range 0 to 3) return words;
end package;

package body chacha_types is
  function to_words(bits : std_ulogic_vector) return words is
    variable list : words(0 to bits'length / 32 - 1);
  begin
    for i in list'range loop
      list(i) := unsigned(bits(bits'low + 32 * i + 31 downto bits'low + 32 * i));
    end loop;
    return list;
  end function;

  function to_bits(list : words) return std_ulogic_vector is
    variable bits : std_ulogic_vector(32 * list'length - 1 downto 0);
  begin
    for i in 0 to list'length - 1 loop
      bits(32 * i + 31 downto 32 * i) := std_ulogic_vector(list(list'low + i));
    end loop;
    return bits;
  end function;

  function after_step(operands : words(0 to 3); step : natural range 0 to 3) return words is
    variable a, b, c, d : word;
    variable results    : words(0 to 3);
  begin
    a := operands(0); b := operands(1); c := operands(2); d := operands(3);
    case step is
      when 0 => a := a + b; d := rotate_left(d xor a, 16);
      when 1 => c := c + d; b := rotate_left(b xor c, 12);
      when 2 => a := a + b; d := rotate_left(d xor a, 8);
      when 3 => c := c + d; b := rotate_left(b xor c, 7);
    end case;
    results := (a, b, c, d);
    return results;
  end function;
end package body;

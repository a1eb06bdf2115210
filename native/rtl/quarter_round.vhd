library ieee;
use ieee.numeric_std.all;
use work.chacha_types.all;

-- RFC 8439, 2.1, with no register inside. Its four adders in a row are the core's longest path.
entity quarter_round is
  port (
    operands : in words(0 to 3);
    results  : out words(0 to 3));
end entity;

architecture rtl of quarter_round is
begin
  process (all)
    variable a, b, c, d : word;
  begin
    a := operands(0); b := operands(1); c := operands(2); d := operands(3);
    a := a + b; d := rotate_left(d xor a, 16);
    c := c + d; b := rotate_left(b xor c, 12);
    a := a + b; d := rotate_left(d xor a, 8);
    c := c + d; b := rotate_left(b xor c, 7);
    results <= (a, b, c, d);
  end process;
end architecture;

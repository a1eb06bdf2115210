use work.chacha_types.all;

-- RFC 8439, 2.1, with no register inside. Its four adders in a row are the small cores' longest path.
entity quarter_round is
  port (
    operands : in words(0 to 3);
    results  : out words(0 to 3));
end entity;

architecture rtl of quarter_round is
begin
  results <= after_step(after_step(after_step(after_step(operands, 0), 1), 2), 3);
end architecture;

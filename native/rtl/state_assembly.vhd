library ieee;
use ieee.std_logic_1164.all;
use work.chacha_types.all;

-- Keeps the key and the nonce for the whole message, and lays out each block's initial state.
entity state_assembly is
  port (
    clock, clear, start : in std_ulogic;
    key     : in words(0 to 7);
    nonce   : in words(0 to 2);
    count   : in word;
    first_state : out matrix);
end entity;

architecture rtl of state_assembly is
  constant EXPAND_32_BYTE_K : words(0 to 3) := (x"61707865", x"3320646e", x"79622d32", x"6b206574");
  signal kept_key   : words(0 to 7);
  signal kept_nonce : words(0 to 2);
begin
  -- One word at a time, because GHDL 2.0 writes wrong Verilog for a wider constant.
  each_constant : for i in EXPAND_32_BYTE_K'range generate
    first_state(i) <= EXPAND_32_BYTE_K(i);
  end generate;
  first_state(4 to 15) <= kept_key & count & kept_nonce;

  process (clock)
  begin
    if rising_edge(clock) then
      if clear then
        kept_key   <= (others => (others => '0'));
        kept_nonce <= (others => (others => '0'));
      elsif start then
        kept_key   <= key;
        kept_nonce <= nonce;
      end if;
    end if;
  end process;
end architecture;

library ieee;
use ieee.std_logic_1164.all;

-- Paces a pipeline that takes one new input in each slot of CYCLES cycles. Between two slots, it
-- pauses the whole pipeline until `may_begin` is high. The slot begins in the cycle after that, so
-- `may_begin` must stay high until it does. That delay lets `advance`, which enables thousands of
-- flip-flops, come straight from a register.
entity slot_timer is
  generic (CYCLES : positive);
  port (
    clock, clear, may_begin : in std_ulogic;
    advance : out std_ulogic;
    -- Bit i is high in cycle i of a slot. All are low during a pause.
    cycle   : out std_ulogic_vector(0 to CYCLES - 1));
end entity;

architecture rtl of slot_timer is
  signal is_due : std_ulogic;
begin
  is_due <= cycle(CYCLES - 1) or not advance;

  process (clock)
  begin
    if rising_edge(clock) then
      if clear then
        advance <= '0';
        cycle   <= (others => '0');
      else
        advance <= may_begin or not is_due;
        cycle   <= (may_begin and is_due) & cycle(0 to CYCLES - 2);
      end if;
    end if;
  end process;
end architecture;

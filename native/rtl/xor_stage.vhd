library ieee;
use ieee.std_logic_1164.all;

-- Gives zeros between beats, when the adder's sum would show the key to whatever watches the port.
entity xor_stage is
  generic (UNIT_COUNT : positive);
  port (
    out_valid          : in std_ulogic;
    keystream, in_data : in std_ulogic_vector(128 * UNIT_COUNT - 1 downto 0);
    out_data           : out std_ulogic_vector(128 * UNIT_COUNT - 1 downto 0));
end entity;

architecture rtl of xor_stage is
begin
  out_data <= (in_data xor keystream) and out_valid;
end architecture;

library ieee;
use ieee.std_logic_1164.all;

--! @brief A canal lock.
entity lock is
  port (
    a : in std_logic; --! Whether a boat waits.
    b : out std_logic --! Whether it may enter.
  );
end entity;

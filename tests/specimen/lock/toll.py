## @package toll
# @brief What boats pay.

## @brief Both low bits.
MASK = (1 |
        2)


## @brief Takes the toll.
# @param boat Who pays.
def charge(boat, rate=2):
    pass

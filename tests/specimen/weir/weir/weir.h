/** \file
 *  \brief A weir, with members that have no comment and comments of every sort.
 */
#include <variant>
#include "weir/plain.h"

/** \defgroup flow Flow
 *  \brief How water passes.
 *
 *  See \ref tour for a start.
 */

#define WEIR_BARE 3

/// The larger of two levels.
/// \param a One level.
/// \param b The other.
#define WEIR_MAX(a, b) ((a) > (b) ? (a) : (b))

/// \brief All of the weir.
namespace weir {

/// \brief What a gate is doing.
enum State {
    /** Shut tight, as in:
     *  \code
     *  gate.state = Shut;
     *  \endcode
     */
    Shut,
    Ajar = 4,
    Wide
};

enum class Bank : char { Left, Right = 2 };

enum { kUnnamed = 7 };

/// \brief A depth or a count.
using Level = std::variant<int,
                           long>;

/// \brief Both low bits.
const int mask = 1 |
                 2;

/// \brief A sign on the bank.
struct Sign {
    char name[8]; ///< Name.
    int zone : 3;
    int age;
};

class Hidden {};

/// \brief Lets water through.
/// \ingroup flow
class Gate {
public:
    /** @{ */
    /// \brief How wide it is.
    int size();
    /** @} */
protected:
    /// \brief Not for all.
    static int secret;
public:
    explicit Gate(int width);
    Gate(int width, int height);
    virtual ~Gate();
    virtual void shut() = 0;
    constexpr int bare(const Sign &sign, double rate = 0.5) const;
    mutable int visits;

    /// \brief Lifts it by a whole number.
    template <class T, class = typename T::whole> void lift(T amount);
    /// \brief Lifts it by a fraction.
    template <class T, int = T::fraction> void lift(T amount);

    /** \brief Returns the \f$\alpha\f$ of it.
     *
     *  The flow is measured <b>twice</b>, for $5, at the Sign:
     *  - once above
     *  - once below
     *
     *  \f[ q = v \cdot A \f]
     *
     *  | Level | Flow |
     *  |-------|------|
     *  | low   | none |
     *
     *  \code
     *  double q = gate.measure(sign, &error);
     *  \endcode
     *
     *  \param[in] sign Where to `look`.
     *  \param[out] error How far off it may be.
     *  \param[in,out] tries How often to try.
     *  \return The flow, or -1 if it is dry.
     *  \throws std::range_error In a flood.
     *  \note It takes a while.
     *  \since 1.2
     *  \deprecated Use size() instead.
     */
    double measure(const Sign &sign, double *error, int &tries);

    /** No brief here, e.g. for a start. The rest follows. */
    Sign *post(void);
};

/// \brief Can be oiled.
struct Geared {
    /// \brief Oils it.
    void oil();
};

/// \brief A gate with gears.
class Sluice : public Gate, protected Geared {
public:
    void shut() override;
};

/// \brief Has gears, but does not say so.
class Hatch : private Geared {};

/// \brief The last of its line.
class Paddle final : public Sluice {};

/// \brief Holds one thing.
template <class T> struct Box {
    /// \brief Puts it in.
    void put(T item);
    T loose;
};

/// \brief Holds a number.
struct IntBox : Box<int> {};

/// \brief Opens a gate.
/// \ingroup flow
void open(Gate &gate);

void drain(Gate *gate);

#if __cplusplus >= 202002L || 1
/// \brief What can be lifted.
template <typename T> concept Liftable = requires(T t) { t.lift(); };
#endif

} // namespace weir

/** \page tour A tour
 *  Walk along the bank.
 *  \section tour_gate At the gate
 *  Call weir::open() on a weir::Gate.
 */

/** \file mill.h
 *  \brief A water mill. */
#include <vector>
/** \brief Sacks a day. */
#define MILL_SACKS 40
/** \brief Twice as much. */
#define MILL_TWICE(x) ((x) * 2)
/** \brief Looks like a call. */
#define MILL_LIMIT (MILL_SACKS + 1)
/** \brief No value. */
#define MILL_API
/** \brief Too long for the summary. */
#define MILL_GRIND(a) do { \
    grind(a); \
  } while (0)
/** \brief The mill. */
namespace mill {
/** \brief Anything that turns. */
class Wheel {
public:
  /** \brief Turns once. */ virtual void turn() = 0;
  /** \brief Counts <b>all</b> wheels &amp; gears. More text.
   *
   * Details. */
  static int count();
  /** \brief Spins.
   *  \deprecated Use turn(). */
  void spin(int times = 2);
  /** \brief Creaks. */ [[deprecated]] void creak();
  /** Only details. */ int spokes = 8;
  /** \brief Callback. */ int (*on_turn)(int);
  /** \brief Teeth. */ int teeth[4];
  /** \brief Bits. */ unsigned wet : 1;
  /** \brief Constant. */ static constexpr int kMax = 3;
  /** \name Upkeep
   *  @{ */
  /** \brief Oils. */ void oil();
protected:
  /** \brief Greases.
   *
   * Details. */
  virtual void grease();
  /** @} */
  /** \brief Rim. */ double rim;
  /** \brief Hub. */ struct Hub { /** \brief Size. */ int size; };
private:
  /** \brief Secret. */ static void wobble();
};
/** \brief Anything that grinds.
 *  \deprecated Use Wheel. */
struct Grinder { /** \brief Grinds. */ void grind(); };
/** \brief Two bases. */
class Stone : public Wheel, protected Grinder { public: /** \brief Turns. */ void turn() override; };
/** \brief A grandchild. */
class Runner final : public Stone {};
/** \brief A template with an outside base. */
template <typename T, int N = 2> class Hopper : public std::vector<T> {
public:
  /** \brief Pours. */ template <class U> std::vector<U> pour(const U &into) const;
};
/** \brief Derives from an instance. */
class Bin : public Hopper<int>, public Runner {};
/** \brief Grades. */
enum class Grade : char { Fine = 1 /**< \brief Like dust. */, Coarse = 1 << 2 /**< Like sand. */, Whole };
/** \brief Plain. */
enum Speed { Slow = -1, Fast = sizeof(int) };
/** \brief Anonymous. */
enum { kSacks = 7 /**< Seven. */ };
/** \brief Alias. */ using Grain = std::vector<int>;
/** \brief Pointer type. */ typedef void (*Alarm)(int code);
/** \brief Local. */ static inline int sift(int x) { return x; }
/** \brief Returns a function. */ int (*pick(int n))(double);
/** \brief Constant. */ constexpr int toll(int n) noexcept;
}
/** \defgroup flour Flour
 *  \brief What comes out. */
/** \brief Weighs. \ingroup flour */
double weigh(const char *sack);

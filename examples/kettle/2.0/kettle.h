/// \mainpage Kettle
/// A library for boiling water. Start at kettle::Kettle.

/// \file
/// The whole library.

/// The most that any kettle holds, in millilitres.
#define KETTLE_MAX_FILL 1700

/// Everything in the library.
namespace kettle {

/// A temperature in degrees Celsius.
using Celsius = double;

/// What the water is for.
enum class Brew {
  White = 70, ///< Barely steaming.
  Green = 80, ///< Hot, but well short of boiling.
  Black = 100 ///< A rolling boil.
};

/// Anything that warms water.
class Heater {
public:
  /// Switches off first.
  virtual ~Heater();
  /// Heats until the water reaches the target.
  virtual void heatTo(Celsius target) = 0;
  /// Reads the thermometer.
  Celsius temperature() const;
};

/// A jug with an element in its base.
class Kettle : public Heater {
public:
  /// Makes an empty kettle.
  explicit Kettle(int watts);
  /// Fills to the brim.
  void fill();
  /// Adds some water.
  /// \param litres How much to add. The kettle never holds more than #KETTLE_MAX_FILL.
  /// \return Whether all of it went in.
  bool fill(double litres);
  /// Brings the water to the boil.
  void boil();
  /// Heats to what suits a kind of tea.
  void boil(Brew brew);
  void heatTo(Celsius target) override;
  /// Holds the temperature after boiling.
  void keepWarm(int minutes = 20);
  /// Weighs the scale on the element, in grams.
  double limescale() const;
};

/// A kettle that starts by itself.
class TimedKettle : public Kettle {
public:
  /// Has the water boiling at the given hour.
  void boilAt(int hour, int minute = 0);
  /// Forgets the appointment.
  void cancel() noexcept;
};

/// A tank that keeps water hot all day.
/// \deprecated Use Kettle::keepWarm().
class Urn : public Heater {
public:
  /// Draws one cup from the tap.
  void pour();
  /// The cups that are left.
  int cups;
};

/// The boiling point of water at a height above the sea.
Celsius boilingPointAt(int metres);

} // namespace kettle

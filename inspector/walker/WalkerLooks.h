#pragma once

// The names and colours that the walker's figure, cards and lanes share.

#include "inspector/model/style/Theme.h"
#include "inspector/model/view/ViewState.h"
#include "protocol/schema/Fields.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::ui {

namespace instruments {
inline constexpr const char* loadout = "loadout";
inline constexpr const char* shield = "shield";
inline constexpr const char* jump = "jump";
inline constexpr const char* collapse = "collapse";
} // namespace instruments

namespace layers {
inline constexpr Layer shields{"shields", "Shields"};
inline constexpr Layer beams{"beams", "Beams"};
inline constexpr Layer projectiles{"projectiles", "Projectiles"};
inline constexpr Layer charges{"charges", "Charges"};
inline constexpr Layer flames{"flames", "Nozzle flames"};
inline constexpr Layer paths{"paths", "Flight paths"};
inline constexpr Layer brakingLevel{"brakingLevel", "Braking level"};
inline constexpr Layer effects{"effects", "Sparks, smoke, fire and explosions"};
} // namespace layers

/// The parts of a walker that a Highlight can refer to.
struct WalkerPart {
    enum Number { Hardpoint = 1, Bubble, Beam, Nozzles, Path, Legs };
};

struct WalkerColours {
    QColor shield;
    QColor beam;
    QColor passed; ///< Damage that the shield let through.
    QColor wreck;
    QColor flame;
};

inline const WalkerColours& walkerColours(const Theme& theme)
{
    static const WalkerColours dark{0x56D0EA, 0xF77CC8, 0xE9915B, 0xC98B68, 0xFFA45C};
    static const WalkerColours light{0x0E8FAE, 0xC72C8C, 0xDB7B3F, 0xD59C7B, 0xF98A32};
    return theme.isDark() ? dark : light;
}

inline QColor phaseColour(const Theme& theme, JumpPhase phase)
{
    return theme.bands[static_cast<std::size_t>(phase) % theme.bands.size()];
}

} // namespace walkerscope::ui

#pragma once

#include "protocol/schema/Fields.h"

#include <QColor>
#include <QFont>

namespace walkerscope::ui {

/// Every colour and font of the inspector, by what it is for. `warning` and `error` mean trouble and nothing else.
struct Theme {
    QString name;

    QColor window;
    QColor sunken; ///< Fields, cards and pills.
    QColor raised; ///< Buttons, and cells that are off.
    QColor line;
    QColor text;
    QColor muted;
    QColor faint;
    QColor accent;
    QColor onAccent;
    QColor selection;
    QColor warning;
    QColor error;

    QColor shield;
    QColor beam;
    QColor passed; ///< Damage that the shield let through.
    QColor wreck;
    QColor onBand; ///< Text on the colours of phases and states.
    std::array<QColor, 6> phases;
    std::array<QColor, 8> machines; ///< The server's first.
    std::array<QColor, 6> teams;

    QColor sky;
    QColor horizon;
    QColor ground;
    QColor grid;
    QColor armour;
    QColor flame;

    static const Theme& dark();
    static const Theme& light();

    QColor phase(JumpPhase which) const { return phases[static_cast<std::size_t>(which) % phases.size()]; }
    /// For the values of any other enum.
    QColor band(std::size_t value) const { return phases[1 + value % (phases.size() - 1)]; }

    enum class Font { Body, Strong, Small, SmallStrong, Figures, SmallFigures, Clock };
    static const QFont& font(Font which);
};

inline QColor withAlpha(QColor colour, float alpha)
{
    colour.setAlphaF(alpha);
    return colour;
}

/// `share` of the way from one to the other.
QColor mixed(const QColor& from, const QColor& to, float share);

} // namespace walkerscope::ui

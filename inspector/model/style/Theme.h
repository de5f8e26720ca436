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

    QColor onBand;                  ///< Text on the colours of bands.
    std::array<QColor, 6> bands;    ///< For the values of an enum; the first for the resting one.
    std::array<QColor, 8> machines; ///< The server's first.
    std::array<QColor, 6> teams;

    QColor sky;
    QColor horizon;
    QColor ground;
    QColor grid;
    QColor metal;

    static const Theme& dark();
    static const Theme& light();

    bool isDark() const { return this == &dark(); }
    /// One of the bands but the first.
    QColor band(std::size_t value) const { return bands[1 + value % (bands.size() - 1)]; }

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

#pragma once

#include "protocol/schema/Fields.h"

#include <QColor>
#include <QFont>

namespace walkerscope::ui {

/// Every colour and font of the inspector, named by purpose. `warning` and `error` are used only for problems.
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
    std::array<QColor, 6> bands;    ///< Colours for the values of an enum; the first is for the idle value.
    std::array<QColor, 8> machines; ///< The first colour is the server's.
    std::array<QColor, 6> teams;

    QColor sky;
    QColor horizon;
    QColor ground;
    QColor grid;
    QColor metal;

    static const Theme& dark();
    static const Theme& light();
    /// Returns this thread's theme. That of the UI thread is the whole application's, as Qt's palette is.
    static const Theme& current();
    static void setCurrent(const Theme& theme);

    bool isDark() const { return this == &dark(); }
    /// Returns a band colour for the value, never the first (idle) one.
    QColor band(std::size_t value) const { return bands[1 + value % (bands.size() - 1)]; }

    enum class Font { Body, Strong, Small, SmallStrong, Figures, SmallFigures, Clock, Heading, Title };
    static const QFont& font(Font which);
};

inline QColor withAlpha(QColor colour, float alpha)
{
    colour.setAlphaF(alpha);
    return colour;
}

/// Interpolates between two colours: `share` 0 gives `from`, and 1 gives `to`.
QColor mixed(const QColor& from, const QColor& to, float share);

} // namespace walkerscope::ui

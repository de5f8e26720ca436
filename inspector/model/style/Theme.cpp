#include "inspector/model/style/Theme.h"

#include <QThreadStorage>

#include <cmath>
#include <map>

namespace walkerscope::ui {
namespace {

QFont makeFont(Theme::Font which)
{
    using Font = Theme::Font;
    const bool figures = which == Font::Figures || which == Font::SmallFigures || which == Font::Clock;
    const bool small = which == Font::Small || which == Font::SmallStrong || which == Font::SmallFigures;
    QFont font(figures ? "DejaVu Sans Mono" : "Inter");
    font.setStyleHint(figures ? QFont::Monospace : QFont::SansSerif);
    // Turn off text shaping, or Inter would draw the x of "0x10" as a times sign, and "->" as an arrow.
    font.setStyleStrategy(QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    const int textSize = small ? 11 : 12;
    const std::map<Font, int> largeSizes{{Font::Clock, 17}, {Font::Heading, 15}, {Font::Title, 30}};
    font.setPixelSize(largeSizes.contains(which) ? largeSizes.at(which) : textSize);
    const bool strong = which == Font::Strong || which == Font::SmallStrong || which >= Font::Heading;
    font.setWeight(strong ? QFont::DemiBold : QFont::Normal);
    return font;
}

thread_local const Theme* currentTheme = nullptr;

} // namespace

const Theme& Theme::current()
{
    return currentTheme ? *currentTheme : dark();
}

void Theme::setCurrent(const Theme& theme)
{
    currentTheme = &theme;
}

const Theme& Theme::dark()
{
    static const Theme theme{
        .name = "dark",
        .window = 0x1C2027,
        .sunken = 0x15181D,
        .raised = 0x2A2F38,
        .line = 0x2F3540,
        .text = 0xE6E9EE,
        .muted = 0x9AA3B1,
        .faint = 0x6B7482,
        .accent = 0x4C9EFF,
        .onAccent = 0x0B1626,
        .selection = 0x243A56,
        .warning = 0xF2B03D,
        .error = 0xFF6B62,
        .onBand = 0x11151B,
        .bands = {0x3A414D, 0x93A3BB, 0xE9915B, 0x6E93C8, 0xE377B4, 0x82D381},
        .machines = {0xC9CED6, 0x4FC9A4, 0xB58AF5, 0x5FB7E8, 0xE98FC1, 0xA9CC5B, 0x8E9BFF, 0xC7A989},
        .teams = {0x6F9BDB, 0xB9785B, 0x74AE88, 0x9C84C9, 0xB3A86F, 0x63ABB5},
        .sky = 0x121925,
        .horizon = 0x2C3646,
        .ground = 0x343C3B,
        .grid = 0x56635F,
        .metal = 0x98A2B1,
    };
    return theme;
}

const Theme& Theme::light()
{
    static const Theme theme{
        .name = "light",
        .window = 0xF3F4F7,
        .sunken = 0xFFFFFF,
        .raised = 0xE2E5EB,
        .line = 0xD3D8E0,
        .text = 0x1A1F27,
        .muted = 0x566070,
        .faint = 0x838C9A,
        .accent = 0x1769D6,
        .onAccent = 0xFFFFFF,
        .selection = 0xD5E5FB,
        .warning = 0x9A5B00,
        .error = 0xC62B24,
        .onBand = 0x11151B,
        .bands = {0xD3D8E0, 0x9DABC1, 0xEE9A64, 0x7FA3D8, 0xE583BB, 0x77C777},
        .machines = {0x4B5462, 0x0C8A65, 0x7B45CF, 0x1479B3, 0xB83F85, 0x5C8113, 0x4656D6, 0x85623A},
        .teams = {0x5586CF, 0xB96F4D, 0x5A9E72, 0x8A6FC0, 0xA69953, 0x4899A5},
        .sky = 0xAFC8E8,
        .horizon = 0xE3EAF1,
        .ground = 0xC3CBC2,
        .grid = 0x8F9B90,
        .metal = 0x8893A3,
    };
    return theme;
}

const QFont& Theme::font(Font which)
{
    // A cached font keeps its font engine, which a new QFont would have to look up.
    // An engine belongs to one thread.
    static QThreadStorage<std::map<Font, QFont>> storage;
    std::map<Font, QFont>& fonts = storage.localData();
    const auto known = fonts.find(which);
    return (known != fonts.end() ? known : fonts.emplace(which, makeFont(which)).first)->second;
}

QColor mixed(const QColor& from, const QColor& to, float share)
{
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share), from.alphaF());
}

} // namespace walkerscope::ui

#pragma once

#include "inspector/model/style/Theme.h"

#include <unordered_map>

namespace walkerscope::replay {

/// Makes a theme the current one of this thread, for as long as it lives.
class ThemeScope {
public:
    explicit ThemeScope(const ui::Theme& theme) : m_before(ui::Theme::current()) { ui::Theme::setCurrent(theme); }
    ThemeScope(const ThemeScope&) = delete;
    ThemeScope& operator=(const ThemeScope&) = delete;
    ~ThemeScope() { ui::Theme::setCurrent(m_before); }

private:
    const ui::Theme& m_before;
};

/// The colours of a replay in both themes, without their alpha. A picture is recorded in the dark theme. Only one that
/// brings a new colour is drawn in the light theme too, to learn what that colour becomes.
class Palette {
public:
    struct Entry {
        QRgb dark;
        QRgb light;
    };

    /// Returns the index of a colour that is known in both themes.
    std::int32_t indexOf(const QColor& dark, const QColor& light);
    /// Returns the index of a colour of the dark theme. Its light colour is the same until learn() says otherwise.
    std::int32_t indexOf(const QColor& dark);
    bool knows(const std::vector<QColor>& dark) const;
    /// Takes the colours of one picture in each theme, in the order in which they were used.
    void learn(const std::vector<QColor>& dark, const std::vector<QColor>& light);
    const std::vector<Entry>& entries() const { return m_entries; }

private:
    std::vector<Entry> m_entries;
    std::vector<bool> m_isLearned;
    std::unordered_map<QRgb, std::int32_t> m_indices;
};

} // namespace walkerscope::replay

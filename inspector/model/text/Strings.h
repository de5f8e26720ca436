#pragma once

#include <QString>
#include <fmt/format.h>

namespace walkerscope::ui {

inline QString qs(std::string_view text)
{
    return QString::fromUtf8(QByteArrayView(text));
}

/// Formats a QString with fmt. Unlike QString::arg(), it never looks for placeholders in the inserted text.
template <typename... Arguments>
QString qformat(fmt::format_string<Arguments...> pattern, Arguments&&... arguments)
{
    return qs(fmt::format(pattern, std::forward<Arguments>(arguments)...));
}

/// Escapes text for a tool tip, because Qt treats a tool tip as HTML if it looks like HTML.
inline QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace walkerscope::ui

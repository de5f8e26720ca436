#pragma once

#include <QString>
#include <fmt/format.h>

namespace walkerscope::ui {

inline QString qs(std::string_view text)
{
    return QString::fromUtf8(QByteArrayView(text));
}

/// Unlike QString::arg(), it never looks for places in what it has put in.
template <typename... Arguments>
QString qformat(fmt::format_string<Arguments...> pattern, Arguments&&... arguments)
{
    return qs(fmt::format(pattern, std::forward<Arguments>(arguments)...));
}

/// Qt takes a tool tip for markup if it looks like it.
inline QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace walkerscope::ui

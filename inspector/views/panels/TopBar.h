#pragma once

#include "inspector/model/Playback.h"

#include <QFrame>
#include <QToolButton>

namespace walkerscope::ui {

/// Returns the source's state and details, such as "Live" and "built-in tour · 4.2 s behind · recording".
std::pair<QString, QString> describeSource(const Session& session, const Playback& playback);
/// Returns the colour of the dot that stands for the state of a source.
QColor colourOfLink(std::optional<LinkState> link);

/// The top bar: the source and its state, the playback buttons and the clock, between the tab's own buttons.
class TopBar : public QFrame {
public:
    TopBar(Session& session, Playback& playback, const QList<QWidget*>& leading, const QList<QWidget*>& trailing);

private:
    QWidget* makeTransport();
    void refreshButtons();

    Session& m_session;
    Playback& m_playback;
    std::array<QToolButton*, 5> m_buttons{};
    QToolButton* m_speed = nullptr;
};

} // namespace walkerscope::ui

#pragma once

#include <QObject>

#include <functional>

namespace walkerscope::ui {

/// A message for the user that does not block them.
struct Notice {
    QString text;
    bool isTrouble = false;
    QString title;
    QString offer; ///< The text of a button that calls `accept`; empty for no button.
    std::function<void()> accept;
};

/// Carries notices from the models to the banner that shows them.
class Notices : public QObject {
    Q_OBJECT

public:
    void post(const Notice& notice) { emit posted(notice); }
    void inform(const QString& text) { post({text}); }
    void complain(const QString& text) { post({.text = text, .isTrouble = true}); }
    /// Takes back a notice that is no longer true.
    void withdraw(const QString& text) { emit withdrawn(text); }
    /// Runs the action, and complains of an Error that it throws.
    void attempt(const std::function<void()>& action);

signals:
    void posted(const walkerscope::ui::Notice& notice);
    void withdrawn(const QString& text);
};

} // namespace walkerscope::ui

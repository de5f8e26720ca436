#pragma once

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>

namespace walkerscope::ui {

/// A popup that finds and runs a command by part of its name. It deletes itself when it closes.
class CommandPalette : public QDialog {
public:
    struct Entry {
        QString name;
        QString keys;
        std::function<void()> run;
    };

    /// `hint` says what can be typed.
    CommandPalette(std::vector<Entry> entries, const QString& hint, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void list();
    void runCurrent();

    std::vector<Entry> m_entries;
    QLineEdit* m_search;
    QListWidget* m_list;
};

} // namespace walkerscope::ui

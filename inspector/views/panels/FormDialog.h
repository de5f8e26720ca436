#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QLabel>

#include <functional>

namespace walkerscope::ui {

/// A form that stays open, and says why, until what is in it can be used. It deletes itself when it closes.
class FormDialog : public QDialog {
public:
    FormDialog(const char* name, const QString& title, const QString& verb, QWidget* parent);

    void accept() override;

protected:
    QFormLayout& form() { return *m_form; }
    /// Empty to take it away.
    void complain(const QString& message);

    /// Throws Error to keep the form open.
    virtual void submit() = 0;

private:
    QFormLayout* m_form;
    QLabel* m_complaint;
};

struct Question {
    QString title;
    QString hint;
    QString answer; ///< To begin with.
    QString verb;
    std::function<void(const QString&)> use; ///< May throw Error.
};

/// Opens a form of one line.
void ask(const Question& question, QWidget* parent);

} // namespace walkerscope::ui

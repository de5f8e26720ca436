#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QLabel>

#include <functional>

namespace walkerscope::ui {

/// A dialog that stays open and shows an error until its input is valid. It deletes itself when it closes.
class FormDialog : public QDialog {
public:
    FormDialog(const char* name, const QString& title, const QString& verb, QWidget* parent);

    void accept() override;

protected:
    QFormLayout& form() { return *m_form; }
    /// Shows an error message below the form. An empty message hides it.
    void complain(const QString& message);

    /// Applies the form's input. Throws Error to keep the form open.
    virtual void submit() = 0;

private:
    QFormLayout* m_form;
    QLabel* m_errorLabel;
};

struct Question {
    QString title;
    QString hint;
    QString answer; ///< The initial text.
    QString verb;
    std::function<void(const QString&)> use; ///< May throw Error.
};

/// Opens a dialog with one text field.
void ask(const Question& question, QWidget* parent);

} // namespace walkerscope::ui

#include "inspector/views/controls/FormDialog.h"

#include "inspector/model/text/Strings.h"
#include "inspector/views/controls/Style.h"
#include "protocol/base/Error.h"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

namespace walkerscope::ui {

namespace {

class Prompt : public FormDialog {
public:
    Prompt(const Question& question, QWidget* parent)
        : FormDialog("prompt", question.title, question.verb, parent), m_answer(new QLineEdit(question.answer)),
          m_use(question.use)
    {
        form().addRow(wrappedLabel(question.hint));
        form().addRow(m_answer);
        m_answer->setAccessibleName(question.title);
        m_answer->selectAll();
        m_answer->setFocus();
    }

private:
    void submit() override { m_use(m_answer->text().trimmed()); }

    QLineEdit* m_answer;
    std::function<void(const QString&)> m_use;
};

} // namespace

FormDialog::FormDialog(const char* name, const QString& title, const QString& verb, QWidget* parent)
    : QDialog(parent), m_form(new QFormLayout), m_errorLabel(wrappedLabel({}, "error"))
{
    setObjectName(name);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(420);
    m_errorLabel->setObjectName("complaint");
    m_errorLabel->hide();
    auto* buttons = new QDialogButtonBox;
    buttons->addButton("Cancel", QDialogButtonBox::RejectRole)->setAutoDefault(false);
    QPushButton* submit = buttons->addButton(verb, QDialogButtonBox::AcceptRole);
    submit->setObjectName("submit");
    submit->setDefault(true);
    submit->setProperty("role", "primary");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 14, 16, 14);
    layout->addLayout(m_form, 1);
    layout->addWidget(m_errorLabel);
    layout->addWidget(buttons);
}

void FormDialog::complain(const QString& message)
{
    m_errorLabel->setText(message);
    m_errorLabel->setVisible(!message.isEmpty());
    resize(width(), std::max(height(), heightForWidth(width())));
}

void FormDialog::accept()
try {
    submit();
    QDialog::accept();
} catch (const Error& error) {
    complain(qs(error.what()));
}

void ask(const Question& question, QWidget* parent)
{
    (new Prompt(question, parent))->open();
}

} // namespace walkerscope::ui

#include "inspector/views/panels/ConditionEdit.h"

#include "inspector/model/ListedFields.h"

#include <QCompleter>
#include <QRegularExpression>
#include <QStringListModel>

namespace walkerscope::ui {
namespace {

/// Completes the last word, and keeps what comes before it.
class WordCompleter : public QCompleter {
public:
    WordCompleter(QStringListModel* names, QLineEdit* edit) : QCompleter(names, edit), m_edit(edit)
    {
        setFilterMode(Qt::MatchContains);
    }

    QStringList splitPath(const QString& text) const override
    {
        const QString word = text.mid(wordStart(text));
        // Something that matches nothing keeps the list shut between words and after an operator.
        const bool isValue = text.left(wordStart(text)).contains(QRegularExpression("[<>=]\\s*$"));
        return {word.size() < 2 || (isValue && !word.contains('.')) ? "\n" : word};
    }

    QString pathFromIndex(const QModelIndex& index) const override
    {
        return m_edit->text().left(wordStart(m_edit->text())) + index.data().toString();
    }

private:
    static qsizetype wordStart(const QString& text) { return text.lastIndexOf(QRegularExpression("[\\s()<>=!]")) + 1; }

    QLineEdit* m_edit;
};

} // namespace

ConditionEdit::ConditionEdit(const Session& session, const char* name)
{
    setObjectName(name);
    setPlaceholderText("body.parked == false and body.height < 5");
    auto* names = new QStringListModel(this);
    setCompleter(new WordCompleter(names, this));
    connect(this, &QLineEdit::textEdited, this, [&session, names] {
        QStringList all;
        for (const FieldInfo& field : session.recording().fields().all()) {
            if (isListed(field))
                all.append(qs(field.name));
        }
        if (all != names->stringList())
            names->setStringList(all);
    });
}

void ConditionEdit::pointAt(const analysis::ConditionError& error)
{
    const QString before = QString::fromStdU32String(text().toStdU32String().substr(0, error.position() - 1));
    setFocus();
    setSelection(static_cast<int>(before.size()),
                 static_cast<int>(text().mid(before.size()).section(QRegularExpression("[\\s()<>=!]"), 0, 0).size()));
}

} // namespace walkerscope::ui

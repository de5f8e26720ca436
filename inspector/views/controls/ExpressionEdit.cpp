#include "inspector/views/controls/ExpressionEdit.h"

#include "inspector/views/controls/PanelControls.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStringListModel>

namespace walkerscope::ui {

ExpressionEdit::ExpressionEdit(const Session& session, const char* name)
{
    setObjectName(name);
    setPlaceholderText("body.parked == false and body.height < 5");
    auto* words = new QStringListModel(this);
    auto* completer = new QCompleter(words, this);
    completer->setObjectName("completer");
    completer->setWidget(this);
    completer->popup()->setObjectName("completions");
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    connect(this, &QLineEdit::textEdited, this, [this, &session, words, completer] {
        setMistaken(*this, false);
        const std::string typed = text().left(cursorPosition()).toStdString();
        const analysis::Completions completions = analysis::completionsOf(typed, session.recording());
        const QString begun = qs(typed.substr(completions.start));
        QStringList all(std::ssize(completions.words));
        std::ranges::transform(completions.words, all.begin(), qs);
        words->setStringList(all);
        completer->setCompletionPrefix(begun);
        // Hide the list for a complete word, so that Enter goes to the text field.
        if (constexpr qsizetype few = 12; all.contains(begun) ||
                                          (begun.size() < 2 && (all.size() > few || begun.isEmpty())) ||
                                          completer->completionCount() == 0)
            completer->popup()->hide();
        else
            completer->complete();
    });
    connect(completer, qOverload<const QString&>(&QCompleter::activated), this, [this, completer](const QString& word) {
        const int length = static_cast<int>(completer->completionPrefix().size());
        setSelection(cursorPosition() - length, length);
        insert(word);
    });
}

void ExpressionEdit::keyPressEvent(QKeyEvent* event)
{
    // The completer sends its key events to this text field first.
    QAbstractItemView* list = findChild<QCompleter*>()->popup();
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (list->isVisible() && (event->key() == Qt::Key_Escape || (isEnter && list->currentIndex().isValid())))
        event->ignore();
    else
        QLineEdit::keyPressEvent(event);
}

bool ExpressionEdit::focusNextPrevChild(bool next)
{
    auto* completer = findChild<QCompleter*>();
    QAbstractItemView* list = completer->popup();
    if (!next || !list->isVisible())
        return QLineEdit::focusNextPrevChild(next);
    const QString word = list->model()->index(std::max(0, list->currentIndex().row()), 0).data().toString();
    list->hide();
    emit completer->activated(word);
    return true;
}

void ExpressionEdit::pointAt(const analysis::ExpressionError& error)
{
    const QString before = QString::fromStdU32String(text().toStdU32String().substr(0, error.position() - 1));
    setMistaken(*this, true);
    setFocus();
    setSelection(static_cast<int>(before.size()),
                 static_cast<int>(text().mid(before.size()).section(QRegularExpression("[\\s()<>=!,]"), 0, 0).size()));
}

} // namespace walkerscope::ui

#include "app/window/source/SourceSearch.h"

#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/controls/Style.h"

#include <QHBoxLayout>
#include <QKeyEvent>

namespace walkerscope::ui {

SourceSearch::SourceSearch(const ScriptModel& model, std::function<QStringList()> files)
    : m_model(model), m_files(std::move(files)), m_edit(new QLineEdit), m_result(plainLabel({}, "muted"))
{
    m_edit->setObjectName("sourceSearch");
    m_edit->setPlaceholderText("Find in the scripts");
    m_edit->setAccessibleName(m_edit->placeholderText());
    m_result->setObjectName("sourceSearchResult");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 0, 8, 4);
    row->setSpacing(4);
    row->addWidget(m_edit, 1);
    row->addWidget(m_result);
    row->addWidget(panelButton("Previous", "sourceSearchPrevious", "compact", [this] { goOn(-1); }));
    row->addWidget(panelButton("Next", "sourceSearchNext", "compact", [this] { goOn(1); }));
    row->addWidget(panelButton("Close", "sourceSearchClose", "compact", [this] { dismiss(); }));
    connect(m_edit, &QLineEdit::textEdited, this, [this] { goOn(0); });
    hide();
}

void SourceSearch::open(const QString& text)
{
    if (!text.isEmpty())
        m_edit->setText(text);
    show();
    m_edit->setFocus();
    m_edit->selectAll();
}

void SourceSearch::dismiss()
{
    emit closed();
    hide();
}

bool SourceSearch::event(QEvent* event)
{
    // The window's own use of these keys waits while the user is searching here.
    if (event->type() == QEvent::ShortcutOverride) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        event->setAccepted(key == Qt::Key_F3 || key == Qt::Key_Escape);
        return event->isAccepted();
    }
    return QWidget::event(event);
}

void SourceSearch::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_F3)
        goOn(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    else
        QWidget::keyPressEvent(event);
}

std::vector<SourceSearch::Match> SourceSearch::matches() const
{
    const QString wanted = m_edit->text();
    std::vector<Match> all;
    for (const QString& name : m_model.scripts() && !wanted.isEmpty() ? m_files() : QStringList()) {
        const std::string file = name.toStdString();
        const enforce::Script* script = m_model.scripts()->find(file);
        const QString text = script ? qs(script->source) : QString();
        int number = 0;
        for (const QStringView line : QStringView(text).split('\n')) {
            ++number;
            for (qsizetype at = line.indexOf(wanted, 0, Qt::CaseInsensitive); at >= 0;
                 at = line.indexOf(wanted, at + wanted.size(), Qt::CaseInsensitive))
                all.push_back({{file, number}, static_cast<int>(at)});
        }
    }
    std::ranges::sort(all);
    return all;
}

void SourceSearch::goOn(int step)
{
    const std::vector<Match> all = matches();
    if (all.empty()) {
        m_result->setText(m_edit->text().isEmpty() ? "" : "No matches");
        return;
    }
    const bool isOnMatch = m_current.line == m_model.cursor();
    const auto count = std::ssize(all);
    auto index = std::ranges::lower_bound(all, isOnMatch ? m_current : Match{m_model.cursor()}) - all.begin();
    if (step < 0 || (isOnMatch && index < count && all[index] == m_current))
        index += step;
    index = (index + count) % count;
    m_current = all[index];
    m_result->setText(qformat("{} of {}", index + 1, count));
    emit found(m_current.line, m_current.column, static_cast<int>(m_edit->text().size()));
}

} // namespace walkerscope::ui

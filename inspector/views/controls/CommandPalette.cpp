#include "inspector/views/controls/CommandPalette.h"

#include <QKeyEvent>
#include <QVBoxLayout>

namespace walkerscope::ui {

CommandPalette::CommandPalette(std::vector<Entry> entries, const QString& hint, QWidget* parent)
    : QDialog(parent, Qt::Popup), m_entries(std::move(entries)), m_search(new QLineEdit), m_list(new QListWidget)
{
    setObjectName("commandPalette");
    setAttribute(Qt::WA_DeleteOnClose);
    m_search->setPlaceholderText(hint);
    m_search->setAccessibleName(hint);
    m_list->setAccessibleName("Matches");
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setUniformItemSizes(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setSpacing(2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(m_search);
    layout->addWidget(m_list);
    connect(m_search, &QLineEdit::textChanged, this, &CommandPalette::list);
    connect(m_list, &QListWidget::itemClicked, this, &CommandPalette::runCurrent);
    list();
    resize(480, 340);
    move(parent->mapToGlobal(QPoint((parent->width() - width()) / 2, 70)));
    m_search->setFocus();
}

void CommandPalette::list()
{
    const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
    std::vector<int> found;
    for (int i = 0; i < std::ssize(m_entries); ++i) {
        if (std::ranges::all_of(
                words, [&](const QString& word) { return m_entries[i].name.contains(word, Qt::CaseInsensitive); }))
            found.push_back(i);
    }
    // A shorter name is a closer match, so it comes first.
    if (!words.isEmpty())
        std::ranges::stable_sort(found, {}, [this](int i) { return m_entries[i].name.section("› ", -1).size(); });
    m_list->clear();
    for (const int i : found) {
        const Entry& entry = m_entries[i];
        (new QListWidgetItem(entry.keys.isEmpty() ? entry.name : entry.name + "   (" + entry.keys + ')', m_list))
            ->setData(Qt::UserRole, i);
    }
    if (found.empty())
        (new QListWidgetItem("Nothing matches.", m_list))->setFlags(Qt::NoItemFlags);
    else
        m_list->setCurrentRow(0);
}

void CommandPalette::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        m_list->setCurrentRow(std::clamp(m_list->currentRow() + (event->key() == Qt::Key_Up ? -1 : 1), 0,
                                         std::max(0, m_list->count() - 1)));
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        runCurrent();
    else
        QDialog::keyPressEvent(event);
}

void CommandPalette::runCurrent()
{
    if (!m_list->currentItem() || m_list->currentItem()->data(Qt::UserRole).isNull())
        return;
    const std::function<void()> run = m_entries[m_list->currentItem()->data(Qt::UserRole).toInt()].run;
    close();
    run();
}

} // namespace walkerscope::ui

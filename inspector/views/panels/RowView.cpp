#include "inspector/views/panels/RowView.h"

#include "inspector/model/style/SeverityMark.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace walkerscope::ui {
namespace {

constexpr int titleHeight = 23;
constexpr int rowMargin = 12;
constexpr int markWidth = 20;

/// Joins each number to its unit with a non-breaking space, so that a line never starts with the unit.
QString withNonBreakingUnits(QString text)
{
    static const QRegularExpression gap(R"((?<=\d) (?=(s|ms|m|t|km)\b|%))");
    return text.replace(gap, QChar(QChar::Nbsp));
}

/// Prepares text for word wrap: a long name, such as a script member's, may break after a dot.
QString forWrapping(const QString& text)
{
    static const QRegularExpression longName(R"((\w{12}\.)(?=[A-Za-z]\w{3}))");
    return withNonBreakingUnits(text).replace(longName, "\\1\u200B");
}

QColor titleColourOf(const Row& row, const Theme& theme)
{
    switch (row.tone) {
    case Row::Plain: return theme.text;
    case Row::Trouble: return row.mark == Row::Error ? theme.error : theme.warning;
    default: return theme.muted;
    }
}

class RowDelegate : public QStyledItemDelegate {
public:
    RowDelegate(const Session& session, const RowList& rows, RowView::Details details, QListView* view)
        : QStyledItemDelegate(view), m_session(session), m_rows(rows), m_wraps(details == RowView::Details::Wrapped),
          m_view(view)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        const Row& row = m_rows.rows()[index.row()];
        if (row.detail.isEmpty())
            return {1, titleHeight};
        const QRect room(0, 0, m_view->viewport()->width() - leftOf(row) - rowMargin, 10'000);
        return {1, titleHeight + 4 +
                       (m_wraps ? QFontMetrics(Theme::font(Theme::Font::Small))
                                      .boundingRect(room, Qt::TextWordWrap, forWrapping(row.detail))
                                      .height()
                                : 14)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::current();
        const Row& row = m_rows.rows()[index.row()];
        if (row.current || (option.state.testFlag(QStyle::State_MouseOver) && row.tone != Row::Heading))
            painter->fillRect(option.rect, row.current ? theme.selection : withAlpha(theme.raised, 0.5F));
        paintMark(*painter, option.rect, index.row());

        QRect line(option.rect.left() + leftOf(row), option.rect.top() + 1,
                   option.rect.width() - leftOf(row) - rowMargin, titleHeight - 1);
        const QRect below(line.left(), line.bottom() - 1, line.width(), option.rect.height() - titleHeight);
        const auto write = [&](const QString& text, Theme::Font font, const QColor& colour, int width,
                               Qt::Alignment side) {
            painter->setFont(Theme::font(font));
            painter->setPen(colour);
            const QString fitted = painter->fontMetrics().elidedText(text, Qt::ElideRight, width);
            painter->drawText(line, static_cast<int>(side) | Qt::AlignVCenter | Qt::TextSingleLine, fitted);
            return painter->fontMetrics().horizontalAdvance(fitted);
        };
        const int titleWidth =
            std::min(QFontMetrics(Theme::font(Theme::Font::Body)).horizontalAdvance(row.title), line.width() / 2);
        const int taken =
            write(row.aside, Theme::Font::Small, theme.muted, line.width() - titleWidth - 8, Qt::AlignRight);
        const bool isFinding = row.mark >= Row::Note;
        const int asideWidth = taken > 0 ? taken + 6 : 0;
        write(row.title, isFinding ? Theme::Font::Strong : Theme::Font::Body, titleColourOf(row, theme),
              line.width() - asideWidth, Qt::AlignLeft);
        painter->setFont(Theme::font(Theme::Font::Small));
        painter->setPen(theme.muted);
        if (m_wraps)
            painter->drawText(below, Qt::TextWordWrap, forWrapping(row.detail));
        else
            painter->drawText(below, Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(row.detail, Qt::ElideRight, below.width()));
    }

private:
    static int leftOf(const Row& row) { return rowMargin + (row.mark == Row::NoMark ? 0 : markWidth); }

    void paintMark(QPainter& painter, const QRect& rect, int rowIndex) const
    {
        const std::vector<Row>& rows = m_rows.rows();
        const Row& row = rows[rowIndex];
        const QPointF centre(rect.left() + rowMargin + 6, rect.top() + 12);
        const auto isStep = [&](int other) {
            return other >= 0 && other < std::ssize(rows) && rows[other].mark == Row::Step;
        };
        if (isStep(rowIndex)) {
            const qreal top = isStep(rowIndex - 1) ? rect.top() : centre.y();
            painter.fillRect(
                QRectF(centre.x() - 1, top, 2, (isStep(rowIndex + 1) ? rect.bottom() + 1 : centre.y()) - top),
                Theme::current().line);
        }
        painter.setRenderHint(QPainter::Antialiasing);
        if (row.mark >= Row::Note) {
            paintSeverity(painter, Theme::current(), centre, static_cast<analysis::Severity>(row.mark - Row::Note));
        } else if (row.mark != Row::NoMark) {
            const qreal radius = row.mark == Row::Step ? 5 : 4;
            painter.setPen(Qt::NoPen);
            painter.setBrush(row.colour);
            painter.drawEllipse(centre, radius, radius);
        }
    }

    const Session& m_session;
    const RowList& m_rows;
    bool m_wraps;
    QListView* m_view;
};

} // namespace

RowView::RowView(const Session& session, RowList& rows, Details details, const char* name) : m_rows(rows)
{
    setObjectName(name);
    setModel(&rows);
    setItemDelegate(new RowDelegate(session, rows, details, this));
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // Text wraps at the same width whether or not the list scrolls.
    setVerticalScrollBarPolicy(details == Details::Wrapped ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAsNeeded);
    verticalScrollBar()->setEnabled(false);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this](int, int most) { verticalScrollBar()->setEnabled(most > 0); });
    setWordWrap(details == Details::Wrapped);
    setMinimumHeight(50);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListView::clicked, this, [this](const QModelIndex& index) { m_rows.choose(index.row()); });
}

void RowView::keyPressEvent(QKeyEvent* event)
{
    const QModelIndex before = currentIndex();
    if (event->matches(QKeySequence::Copy))
        QGuiApplication::clipboard()->setText(before.data(Qt::AccessibleTextRole).toString());
    else if (event->text().isEmpty() || !event->text().front().isPrint())
        QListView::keyPressEvent(event);
    if (currentIndex().isValid() && (currentIndex() != before || event->key() == Qt::Key_Return))
        m_rows.choose(currentIndex().row());
}

} // namespace walkerscope::ui

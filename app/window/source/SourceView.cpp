#include "app/window/source/SourceView.h"

#include "app/window/source/ScriptLines.h"
#include "inspector/views/controls/PanelControls.h"

#include <QPainter>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>
#include <QToolTip>

namespace walkerscope::ui {

namespace {

constexpr int marginWidth = 62;

} // namespace

class SourceView::Colouring : public QSyntaxHighlighter {
public:
    explicit Colouring(SourceView& view) : QSyntaxHighlighter(view.document()), m_view(view) {}

protected:
    void highlightBlock(const QString& text) override
    {
        static const QRegularExpression parts(
            R"((//.*|/\*.*?\*/)|(/\*.*)|("(?:\\.|[^"])*"?|\b\d[\w.]*)|\b(Rpc|BumpMe|Rpl(?:Prop|Rpc|Save|Load))\b|)"
            R"(\b(auto|autoptr|bool|break|case|class|const|continue|default|delete|else|enum|false|float|for|foreach|if|inout|int|modded|new|notnull|null|out|override|private|protected|ref|return|static|string|super|switch|this|true|typedef|typename|vector|void|while)\b)");
        const Theme& theme = Theme::current();
        const bool isDimmed = m_view.m_dimmed.contains(currentBlock().blockNumber() + 1);
        const auto paint = [&](qsizetype start, qsizetype length, const QColor& colour) {
            setFormat(static_cast<int>(start), static_cast<int>(length),
                      isDimmed ? mixed(colour, theme.sunken, 0.58F) : colour);
        };
        const qsizetype closing = previousBlockState() == 1 ? text.indexOf("*/") : -2;
        const qsizetype start = closing == -1 ? text.size() : closing + 2;
        paint(0, text.size(), theme.text);
        paint(0, start, theme.muted);
        setCurrentBlockState(closing == -1 ? 1 : 0);
        for (const QRegularExpressionMatch& match : parts.globalMatch(text, start)) {
            const std::array colours{theme.muted, theme.muted, theme.machines[2], theme.machines[3], theme.accent};
            paint(match.capturedStart(), match.capturedLength(), colours[match.lastCapturedIndex() - 1]);
            setCurrentBlockState(match.lastCapturedIndex() == 2 ? 1 : 0);
        }
    }

private:
    SourceView& m_view;
};

class SourceView::Margin : public QWidget {
public:
    explicit Margin(SourceView& view) : QWidget(&view), m_view(view)
    {
        setObjectName("sourceMargin");
        setAccessibleName("Line numbers and breakpoints");
        setCursor(Qt::PointingHandCursor);
        setToolTip("Click to set or remove a breakpoint (F9)");
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const Theme& theme = Theme::current();
        QPainter painter(this);
        painter.fillRect(rect(), theme.window);
        painter.setFont(m_view.font());
        painter.setRenderHint(QPainter::Antialiasing);
        m_view.forEachShownLine([&](int line, const QRectF& area, const QTextBlock&) {
            const auto remark = m_view.m_remarks.find(line);
            const double middle = area.center().y();
            painter.setPen(line == m_view.m_current ? theme.text : theme.faint);
            if (remark != m_view.m_remarks.end())
                painter.setPen(remark->second.isError ? theme.error : theme.warning);
            painter.drawText(QRectF(0, area.top(), marginWidth - 18, area.height()), Qt::AlignRight | Qt::AlignVCenter,
                             QString::number(line));
            if (m_view.m_breakpoints.contains(line)) {
                // A breakpoint on a line that never ran is hollow.
                painter.setPen(QPen(theme.error, 1.5));
                painter.setBrush(m_view.m_dimmed.contains(line) ? QBrush() : QBrush(theme.error));
                painter.drawEllipse(QPointF(9, middle), 4, 4);
            }
            painter.setPen(Qt::NoPen);
            painter.setBrush(m_view.m_colour);
            if (m_view.m_ranNow.contains(line))
                painter.drawRect(QRectF(marginWidth - 3, area.top(), 3, area.height()));
            if (line == m_view.m_current && m_view.m_isStep)
                painter.drawPolygon(QPolygonF{
                    {marginWidth - 14, middle - 5}, {marginWidth - 5, middle}, {marginWidth - 14, middle + 5}});
        });
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        if (event->button() != Qt::LeftButton)
            return;
        m_view.setTextCursor(m_view.cursorForPosition({0, event->pos().y()}));
        emit m_view.marginClicked(m_view.cursorLine());
    }

private:
    SourceView& m_view;
};

SourceView::SourceView(const Session& session) : m_colouring(new Colouring(*this)), m_margin(new Margin(*this))
{
    setObjectName("sourceView");
    setReadOnly(true);
    setLineWrapMode(NoWrap);
    setAccessibleName("Script");
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setTabChangesFocus(true);
    setMinimumHeight(60);
    setViewportMargins(marginWidth, 0, 0, 0);
    setStyleSheet("QPlainTextEdit { border: none; border-radius: 0; padding: 0; }");
    QFont code = Theme::font(Theme::Font::Figures);
    code.setFamilies({"DejaVu Sans Mono", "Consolas", "monospace"});
    setFont(code);
    setTabStopDistance(4 * QFontMetricsF(code).horizontalAdvance(' '));
    connect(this, &QPlainTextEdit::updateRequest, m_margin, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        viewport()->update();
        if (!m_isSetByModel)
            emit cursorMoved(cursorLine());
    });
    session.onChange(Session::Looks, this, [this] { m_colouring->rehighlight(); });
}

void SourceView::showScript(const enforce::Script* script, const std::optional<std::set<int>>& ran,
                            std::map<int, Remark> remarks)
{
    m_dimmed = script && ran ? unrunLinesOf(*script, *ran) : std::set<int>();
    m_remarks = std::move(remarks);
    m_current = 0;
    const QScopedValueRollback quiet(m_isSetByModel, true);
    // Qt would also break lines at these characters, and the line numbers would be wrong.
    QString text = script ? qs(script->source) : QString();
    setPlainText(text.replace(QChar::ParagraphSeparator, ' ').replace(QChar::LineSeparator, ' ').replace('\r', ' '));
}

void SourceView::mark(std::set<int> ranNow, const QColor& colour, int current, bool isStep)
{
    m_ranNow = std::move(ranNow);
    m_colour = colour;
    m_isStep = isStep;
    if (std::exchange(m_current, current) != current && current > 0)
        reveal(current);
    viewport()->update();
    m_margin->update();
}

void SourceView::reveal(int line)
{
    const int first = verticalScrollBar()->value() + 1;
    const int shown = viewport()->height() / fontMetrics().lineSpacing();
    if (line < first + 1 || line > first + shown - 3)
        verticalScrollBar()->setValue(line - 1 - shown / 2);
}

void SourceView::setBreakpoints(std::set<int> lines)
{
    m_breakpoints = std::move(lines);
    m_margin->update();
}

void SourceView::moveCursorTo(int line)
{
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    const QScopedValueRollback quiet(m_isSetByModel, true);
    if (block.isValid() && line != cursorLine())
        setTextCursor(QTextCursor(block));
}

void SourceView::select(int line, int column, int length)
{
    QTextCursor cursor(document()->findBlockByNumber(line - 1));
    cursor.setPosition(cursor.position() + column);
    cursor.setPosition(cursor.position() + length, QTextCursor::KeepAnchor);
    reveal(line);
    setTextCursor(cursor);
}

void SourceView::copyText()
{
    if (textCursor().hasSelection())
        copy();
    else
        copyToClipboard(textCursor().block().text().trimmed());
}

QString SourceView::nameAt(QPoint point) const
{
    static const QRegularExpression names(R"([A-Za-z_]\w*(\.[A-Za-z_]\w*)*)");
    const QTextCursor cursor = cursorForPosition(point);
    const QRect nearest = cursorRect(cursor);
    if (std::abs(nearest.center().x() - point.x()) > fontMetrics().averageCharWidth() || point.y() > nearest.bottom())
        return {};
    const int column = cursor.positionInBlock();
    for (const QRegularExpressionMatch& match : names.globalMatch(cursor.block().text())) {
        if (match.capturedStart() <= column && column <= match.capturedEnd())
            return match.captured().left(match.captured().indexOf('.', column - match.capturedStart()));
    }
    return {};
}

bool SourceView::event(QEvent* event)
{
    // In the script, Ctrl+F searches the script and not the recording.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Find)) {
        event->accept();
        return true;
    }
    return QPlainTextEdit::event(event);
}

bool SourceView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int line = cursorForPosition(help->pos()).blockNumber() + 1;
    const QString name = nameAt(help->pos());
    QString tip = name.isEmpty() || !m_describe ? QString() : m_describe(line, name);
    if (tip.isEmpty() && m_remarks.contains(line))
        tip = m_remarks.at(line).text;
    QToolTip::showText(help->globalPos(), plainToolTip(tip), viewport());
    return true;
}

void SourceView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Find))
        emit searchWanted();
    else if (event->matches(QKeySequence::Copy))
        copyText();
    else
        QPlainTextEdit::keyPressEvent(event);
}

void SourceView::contextMenuEvent(QContextMenuEvent* event)
{
    const QTextCursor clicked = cursorForPosition(viewport()->mapFromGlobal(event->globalPos()));
    const bool isInSelection =
        clicked.position() >= textCursor().selectionStart() && clicked.position() <= textCursor().selectionEnd();
    if (event->reason() == QContextMenuEvent::Mouse && !isInSelection)
        setTextCursor(clicked);
    emit menuWanted(event->globalPos());
}

QPoint SourceView::marginPointOf(int line) const
{
    return {
        marginWidth / 2,
        qRound(
            blockBoundingGeometry(document()->findBlockByNumber(line - 1)).translated(contentOffset()).center().y())};
}

void SourceView::forEachShownLine(const std::function<void(int, const QRectF&, const QTextBlock&)>& visit) const
{
    for (QTextBlock block = firstVisibleBlock(); block.isValid() && !document()->isEmpty(); block = block.next()) {
        const QRectF area = blockBoundingGeometry(block).translated(contentOffset());
        if (area.top() > viewport()->height())
            break;
        visit(block.blockNumber() + 1, QRectF(0, area.top(), viewport()->width(), area.height()), block);
    }
}

void SourceView::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    m_margin->setGeometry(contentsRect().left(), viewport()->y(), marginWidth, viewport()->height());
}

void SourceView::paintEvent(QPaintEvent* event)
{
    const Theme& theme = Theme::current();
    QPainter painter(viewport());
    forEachShownLine([&](int line, const QRectF& area, const QTextBlock& block) {
        if (line == m_current || m_ranNow.contains(line))
            painter.fillRect(area, line == m_current ? theme.selection : withAlpha(m_colour, 0.1F));
        if (line == cursorLine() && line != m_current)
            painter.fillRect(area, withAlpha(theme.text, 0.06F));
        if (const auto remark = m_remarks.find(line); remark != m_remarks.end() && block.layout()->lineCount() > 0) {
            const QColor colour = remark->second.isError ? theme.error : theme.warning;
            const QRectF rest =
                area.adjusted(block.layout()->lineAt(0).naturalTextRect().right() + contentOffset().x() + 24, 0, -4, 0);
            painter.fillRect(area, withAlpha(colour, 0.1F));
            painter.setPen(colour);
            painter.setFont(Theme::font(Theme::Font::Small));
            painter.drawText(
                rest, Qt::AlignVCenter | Qt::TextSingleLine,
                painter.fontMetrics().elidedText(remark->second.text, Qt::ElideRight, qRound(rest.width())));
        }
    });
    if (showsFocus(*this))
        paintFocusRing(painter, viewport()->rect());
    painter.end();
    QPlainTextEdit::paintEvent(event);
}

} // namespace walkerscope::ui

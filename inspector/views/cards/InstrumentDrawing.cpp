#include "inspector/views/cards/InstrumentDrawing.h"

#include "inspector/model/KindModel.h"
#include "inspector/views/KindViews.h"
#include "inspector/views/cards/Blocks.h"
#include "inspector/views/cards/DeclaredInstrument.h"

namespace walkerscope::ui {
namespace {

/// From this width on, an instrument has wider margins and says whose values it shows.
constexpr qreal roomyWidth = 480;
/// In less room than this, only the title is drawn.
constexpr QSizeF leastBody{236, 20};
/// A fault's sentence is left to its tool tip if less than this would remain for the rest.
constexpr qreal leastUnderFault = 105;
constexpr int faultHeightInCard = 51;

/// Returns a finding's first sentence, which says what went wrong.
QString faultSentence(const analysis::Finding& finding)
{
    const QString message = qs(finding.message);
    const qsizetype end = message.indexOf(". ");
    return end < 0 ? message : message.left(end + 1);
}

} // namespace

InstrumentDrawing::InstrumentDrawing(const Session& session, std::string name, QString title)
    : InstrumentData(session, std::move(name)), m_title(std::move(title))
{
    session.onChange(Session::NewRecording | Session::Growth | Session::Selection | Session::Findings, &m_listener,
                     [this] {
                         forgetStretches();
                         forget();
                     });
}

int InstrumentDrawing::bodyHeight() const
{
    return contentHeight() + (session().otherRun().recording ? static_cast<int>(Canvas::lineHeight) : 0) +
           (shownFinding() ? faultHeightInCard : 0);
}

const analysis::Finding* InstrumentDrawing::shownFinding() const
{
    const analysis::Finding* focused = finding();
    return focused && shows(*focused) ? focused : nullptr;
}

bool InstrumentDrawing::shows(const analysis::Finding& finding) const
{
    const auto& instrumentFor = KindModels::of(finding.entityKind).instrumentFor;
    return instrumentFor && instrumentFor(finding.check) == name();
}

QString InstrumentDrawing::subject() const
{
    const QString machine = session().nameOf(session().machine());
    return entity() == noEntity ? machine : qs(recording().entityName(entity())) + " on " + machine;
}

void InstrumentDrawing::draw(Canvas& canvas, QSizeF size, Buttons buttons)
{
    canvas.painter().setRenderHint(QPainter::Antialiasing);
    const qreal margin = size.width() < roomyWidth ? 11 : 14;
    QRectF area = QRectF({}, size).adjusted(margin, 0, -margin, 0);
    const QRectF title = takeTop(area, titleHeight).adjusted(buttons.left, 0, -buttons.right, 0);
    takeBottom(area, 6);
    if (session().machine() < 0) {
        canvas.text(title, m_title, {canvas.theme().text, Theme::Font::Strong});
        return;
    }
    const bool isOpen = area.height() >= leastBody.height();
    const bool isFaultTold = drawTitle(canvas, title, isOpen);
    if (!isOpen)
        return;
    if (area.width() < leastBody.width()) {
        canvas.paragraph(area, "Make this panel wider to see the instrument.", {canvas.theme().muted});
        return;
    }
    if (!isFaultTold)
        drawFault(canvas, area);
    const QRectF last = takeBottom(area, session().otherRun().recording ? Canvas::lineHeight : 0);
    drawBody(canvas, area);
    if (last.isEmpty())
        return;
    setWhen(Session::When::InOtherRun);
    QStringList other = summaryOfOtherRun();
    setWhen(Session::When::Now);
    other.removeAll(QString());
    if (other.isEmpty())
        other << "unknown";
    other.front().prepend("other run: ");
    canvas.parts(last, other, {canvas.theme().accent});
}

bool InstrumentDrawing::drawTitle(Canvas& canvas, QRectF row, bool isOpen)
{
    const Theme& theme = canvas.theme();
    const analysis::Finding* fault = shownFinding();
    const bool isRoomy = row.width() >= roomyWidth;
    const bool isPinned = session().view().pinned.contains(name());
    if (fault)
        canvas.hotspot({row, qs(fault->message)});
    takeLeft(row, canvas.text(row, m_title, {fault && !isRoomy ? theme.warning : theme.text, Theme::Font::Strong}));
    takeLeft(row, isRoomy ? 16 : 6);
    if (isRoomy || isPinned) {
        const QString whose = isRoomy ? subject() : qs(recording().entityName(entity()));
        const QRectF place(row.topLeft(), QSizeF(row.width() / 2, row.height()));
        takeLeft(row, canvas.text(place, whose, {isPinned ? theme.accent : theme.muted}) + (isRoomy ? 16 : 6));
    }
    const QStringList parts = isOpen ? summary() : foldedSummary();
    const QString sentence = fault ? faultSentence(*fault) : QString();
    const bool isFaultTold = fault && canvas.widthOf(sentence) <= row.width();
    if (isFaultTold) {
        const qreal width = canvas.text(row, sentence, {theme.warning, Theme::Font::Small, Qt::AlignRight});
        canvas.hotspot({.area = takeRight(row, width), .tickAt = always(fault->tick)});
        canvas.label(row.adjusted(0, 0, -16, 0), dotted(parts), {theme.muted, Theme::Font::Small, Qt::AlignRight});
    } else {
        canvas.parts(row, parts, {theme.muted, Theme::Font::Small, Qt::AlignRight});
    }
    return isFaultTold;
}

void InstrumentDrawing::drawFault(Canvas& canvas, QRectF& area) const
{
    const analysis::Finding* fault = shownFinding();
    if (!fault)
        return;
    const QStringList lines = canvas.wrapped(faultSentence(*fault), area.width());
    const qreal height = Canvas::lineHeight * static_cast<qreal>(lines.size());
    if (area.height() - height < leastUnderFault)
        return;
    QRectF place = takeTop(area, height + 3).translated(0, -3);
    canvas.hotspot({place, qs(fault->message), {}, always(fault->tick)});
    for (const QString& line : lines)
        canvas.text(takeTop(place), line, {canvas.theme().warning});
}

void InstrumentDrawing::drawUnknown(Canvas& canvas, QRectF area, const QString& field) const
{
    if (entity() != noEntity && !session().state(session().machine(), entity()))
        canvas.paragraph(area,
                         session().nameOf(session().machine()) +
                             qformat(" has no copy of {} at this tick.", recording().entityName(entity())),
                         {canvas.theme().faint});
    else
        drawMissing(canvas, area, "the field " + field);
}

QString InstrumentDrawing::text(QSizeF size)
{
    QImage scratch(1, 1, QImage::Format_RGB32);
    QPainter painter(&scratch);
    Canvas::Layouts layouts(Canvas::usualLayoutCount);
    Canvas canvas(painter, Theme::current(), layouts);
    draw(canvas, size);
    return canvas.words().join('\n');
}

std::vector<std::string> instrumentNames(const Session& session)
{
    std::vector<std::string> names;
    for (const auto& [kind, views] : KindViewTable::all()) {
        for (const Instrument& instrument : views.instruments) {
            if (instrument.makeDrawing)
                names.push_back(instrument.name);
        }
    }
    std::ranges::transform(session.header().declarations.cards, std::back_inserter(names), instrumentOf);
    return names;
}

std::unique_ptr<InstrumentDrawing> makeInstrument(const Session& session, const std::string& name)
{
    for (const auto& [kind, views] : KindViewTable::all()) {
        const auto found = std::ranges::find(views.instruments, name, &Instrument::name);
        if (found != views.instruments.end() && found->makeDrawing)
            return found->makeDrawing(session);
    }
    const std::vector<CardDeclaration>& declared = session.header().declarations.cards;
    const auto found = std::ranges::find(declared, name, instrumentOf);
    return found == declared.end() ? nullptr : std::make_unique<DeclaredInstrument>(session, *found);
}

} // namespace walkerscope::ui

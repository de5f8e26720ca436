
/** Shows the instrument's pieces of SVG for a step. SvgRecorder.cpp has escaped all text in them. */
class Instrument {
    /**
     * @param {Pack} pack
     * @param {number} track
     */
    constructor(pack, track) {
        this.texts = pack.data.texts;
        this.track = pack.track(track);
        this.svg = element('#instrument > svg');
        this.svg.textContent = '';
        /** @type {{piece: number, node: Element}[]} */
        this.shown = [];
    }

    /** @param {number} step */
    show(step) {
        const pieces = this.track.at(step);
        const wanted = new Set(pieces);
        const kept = this.shown.filter(({piece}) => wanted.has(piece));
        this.shown.filter(({piece}) => !wanted.has(piece)).forEach(({node}) => node.remove());
        // Most pieces stay, in the same order, and the browser need not lay those out again.
        let next = 0;
        this.shown = Array.from(pieces, piece => {
            if (next < kept.length && kept[next].piece === piece)
                return kept[next++];
            const parent = document.createElementNS('http://www.w3.org/2000/svg', 'g');
            parent.innerHTML = this.texts[piece];
            const before = next < kept.length ? kept[next].node : null;
            return {piece, node: this.svg.insertBefore(parent.children[0], before)};
        });
        kept.slice(next).forEach(({node}) => node.remove());
    }
}

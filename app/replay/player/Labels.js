
/** Where a label's values are in its row of a track; see SceneRecorder::addLabel(). */
const labelCells = {anchor: 0, text: 3, priority: 4, side: 5, mark: 6, count: 7};

/** The labels over one pane. A label that would cover one of a higher priority moves aside, or is left out. */
class Labels {
    /**
     * @param {Pack} pack
     * @param {HTMLElement} layer
     */
    constructor(pack, layer) {
        this.pack = pack;
        this.layer = layer;
        const style = getComputedStyle(layer);
        /** It measures text without making the browser lay out the page. */
        this.ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
        this.ruler.font = `${style.fontSize} ${style.fontFamily}`;
    }

    /**
     * @param {number} machine
     * @param {number} step
     * @param {Lens} lens
     * @param {number[]} colours
     */
    show(machine, step, lens, colours) {
        const {scene, texts} = this.pack.data;
        const rows = [];
        for (const track of scene.machines[machine].labels) {
            const cells = this.pack.track(track).at(step);
            for (let at = 0; at < cells.length; at += labelCells.count)
                rows.push(cells.subarray(at, at + labelCells.count));
        }
        rows.sort((a, b) => b[labelCells.priority] - a[labelCells.priority]);

        /** @type {DOMRect[]} */
        const taken = [];
        const nodes = [];
        for (const row of rows) {
            const clip = new THREE.Vector3().fromArray(row, labelCells.anchor).divideScalar(scene.cellsPerMetre)
                .sub(lens.eye).applyMatrix4(lens.clipFromEye);
            if (!(Math.max(Math.abs(clip.x), Math.abs(clip.y), Math.abs(clip.z)) < 1))
                continue;
            const anchor = new DOMPoint((1 + clip.x) / 2 * lens.width, (1 - clip.y) / 2 * lens.height);
            const text = texts[row[labelCells.text]];
            const hasMark = row[labelCells.mark] >= 0;
            const box = this.place(text, anchor, row[labelCells.side] * (hasMark ? 24 : 4), hasMark, lens, taken);
            if (!box)
                continue;
            taken.push(box);
            const label = document.createElement('span');
            label.textContent = text;
            label.style.cssText = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
            if (hasMark) {
                const colour = `rgb(${channelsOf(colours[row[labelCells.mark]]).map(share => 255 * share)})`;
                label.style.borderColor = colour;
                nodes.unshift(Labels.leader(anchor, box, colour));
            }
            nodes.push(label);
        }
        this.layer.replaceChildren(...nodes);
    }

    /**
     * Returns a free box for the text, or undefined.
     * @param {string} text
     * @param {DOMPoint} anchor
     * @param {number} gap The pixels between the anchor and the box; negative for a box above.
     * @param {boolean} hasLeader
     * @param {Lens} lens
     * @param {DOMRect[]} taken
     */
    place(text, anchor, gap, hasLeader, lens, taken) {
        // These follow ".labels span" in player.css.
        const lineHeight = 16;
        const padding = {x: 16, y: 6};
        const widths = text.split('\n').map(line => Math.ceil(this.ruler.measureText(line).width));
        const width = Math.min(Math.max(...widths) + padding.x, lens.width - 4);
        // A line that wraps leaves some room unused.
        const lines = widths.map(own => (own + padding.x <= width ? 1 : Math.ceil(1.15 * own / (width - padding.x))));
        const height = lineHeight * lines.reduce((sum, count) => sum + count) + padding.y;
        const x = Math.round(clamp(anchor.x - width / 2, 2, lens.width - width - 2));
        // The view's buttons lie above this.
        const top = 44;
        // A label with a leader line goes to the top if it can, where it covers less of its subject.
        const above = Math.min(anchor.y - Math.abs(gap) - height, hasLeader ? top : Infinity);
        const below = anchor.y + Math.abs(gap);
        const rows = [0, 1, 2, 3].map(row => 24 * row);
        const higher = rows.map(by => (hasLeader ? above + by : above - by));
        const lower = rows.map(by => below + by);
        return (gap < 0 ? [...higher, ...lower] : [...lower, ...higher])
            .map(y => new DOMRect(x, Math.round(clamp(y, top, lens.height - height - 2)), width, height))
            .find(box => taken.every(other =>
                box.right < other.left || other.right < box.left || box.bottom < other.top || other.bottom < box.top));
    }

    /**
     * Returns a line from the anchor to the box.
     * @param {DOMPoint} anchor
     * @param {DOMRect} box
     * @param {string} colour
     */
    static leader(anchor, box, colour) {
        const end = clamp(anchor.y, box.top, box.bottom);
        const line = document.createElement('i');
        line.style.cssText = `left:${anchor.x}px;top:${Math.min(anchor.y, end)}px;` +
            `height:${Math.abs(anchor.y - end)}px;background:${colour}`;
        return line;
    }
}

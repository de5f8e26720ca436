
/** The 3D view: one machine, or two side by side, through one camera. */
class View {
    /**
     * Returns null, and says so in the page, if the browser has no WebGL 2.
     * @param {Pack} pack
     * @param {(change: Partial<Place>) => void} go
     */
    static create(pack, go) {
        const canvas = /** @type {HTMLCanvasElement} */ (element('#view canvas'));
        const context = canvas.getContext('webgl2', {alpha: false, antialias: true});
        if (context)
            return new View(pack, new Renderer(pack, canvas, context), go);
        element('#view').classList.add('no-webgl');
        element('#no-webgl').hidden = false;
        return null;
    }

    /**
     * @param {Pack} pack
     * @param {Renderer} renderer
     * @param {(change: Partial<Place>) => void} go
     */
    constructor(pack, renderer, go) {
        this.pack = pack;
        this.renderer = renderer;
        this.node = element('#view');
        this.split = element('#split');
        this.camera = new Camera(pack.data.scene.camera, this.node, () => go({}));
        this.panes = elements('.pane').map(node => ({
            node,
            labels: new Labels(pack, element('.labels', node)),
            captions: node.querySelectorAll('p'),
            chooser: /** @type {HTMLSelectElement} */ (element('select', node)),
        }));
        this.width = 0;
        this.height = 0;
        this.resize();

        const [left, right] = this.panes.map(pane => pane.chooser);
        left.addEventListener('change', () => go({beside: left.selectedIndex}));
        right.addEventListener('change', () => go({machine: right.selectedIndex}));
        this.split.hidden = pack.data.machines.length < 2;
        this.split.addEventListener('click', () => {
            const other = right.selectedIndex === 0 ? 1 : 0;
            go({beside: this.panes[0].node.hidden ? other : -1});
        });
        element('#reset').addEventListener('click', () => this.camera.reset());
        element('canvas', this.node).addEventListener('webglcontextrestored', () => go({}));
        new ResizeObserver(() => this.resize() && go({})).observe(this.node);
    }

    /** Returns whether the size has changed. */
    resize() {
        const {clientWidth, clientHeight} = this.node;
        if (clientWidth === this.width && clientHeight === this.height)
            return false;
        this.width = clientWidth;
        this.height = clientHeight;
        this.renderer.resize(clientWidth, clientHeight);
        return true;
    }

    /**
     * @param {Place} place
     * @param {boolean} isDark
     */
    show({step, machine, beside}, isDark) {
        const {scene, texts} = this.pack.data;
        const colours = isDark ? scene.colours.dark : scene.colours.light;
        const aim = Array.from(this.pack.track(scene.target).at(step), cell => cell / scene.cellsPerMetre);
        const lens = this.camera.lens(aim, this.width / (beside < 0 ? 1 : 2), this.height);
        this.split.setAttribute('aria-pressed', String(beside >= 0));
        [beside, machine].forEach((shown, index) => {
            const pane = this.panes[index];
            pane.node.hidden = shown < 0;
            if (shown < 0)
                return;
            if (pane.chooser.selectedIndex !== shown)
                pane.chooser.selectedIndex = shown;
            this.pack.track(scene.machines[shown].captions).at(step).forEach((text, at) => {
                pane.captions[at].textContent = texts[text];
            });
            pane.labels.show(shown, step, lens, colours);
            this.renderer.draw(shown, step, lens, index * (this.width - lens.width), colours);
        });
    }
}

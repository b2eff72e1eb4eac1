// Shows the page that the address names.

class Explorer {
  page = null;
  visits = 0;

  constructor(report) {
    this.report = report;
    this.functionPage = new FunctionPage(report);
    this.filePage = new FilePage(report);
    this.overview = report.check && new OverviewPage(report);
    if (!report.check) byId("brand").removeAttribute("href");
    history.scrollRestoration = "manual";
    offerThemes(() => this.functionPage.treeView.readTheme());
    listenToKeys(() => ({ ...this.page?.keys, ...(report.check && { o: () => goTo({}) }) }));
    addEventListener("hashchange", () => this.visit());
  }

  pageFor(route) {
    if (!this.report.check || route.function) return this.functionPage;
    return route.file ? this.filePage : this.overview;
  }

  async visit() {
    const visit = ++this.visits;
    const route = currentRoute();
    document.body.setAttribute("aria-busy", true);
    const wanted = await this.pageFor(route).prepare(route);
    const show = wanted ?? await this.overview.prepare({});
    if (visit !== this.visits) return;
    if (this.page) this.page.element.hidden = true;
    this.page = wanted ? this.pageFor(route) : this.overview;
    this.page.element.hidden = false;
    fill(byId("notices"), this.interruptionNotice(),
      !wanted && banner("amber", "This report does not have ", code(route.function ?? route.file)));
    scrollTo(0, 0);
    const { title, crumbs, neighbours } = show();
    document.title = `${title} · everypath`;
    fill(byId("crumbs"), crumbs);
    fill(byId("neighbours"), neighbours);
    document.body.setAttribute("aria-busy", false);
  }

  interruptionNotice() {
    const { interrupted, not_started } = this.report.check ?? {};
    if (!interrupted && !not_started) return null;
    return banner("amber", element("strong", "", "This report is incomplete. "),
      interrupted ? "The run was interrupted" : "The run ended early",
      not_started > 0 && `, with ${counted(not_started, "function")} not started`, ".");
  }
}

let explorer = null;
Report.load(JSON.parse(byId("data").textContent)).then((report) => (explorer = new Explorer(report)).visit()).catch((error) => {
  fill(byId("notices"), banner("red", `The report could not be opened. It needs a browser from 2023 or later. (${error})`));
  throw error;
});

// The style sheet of a profile's page.
#pragma once

namespace profiler {

constexpr const char* page_style = R"css(
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif;
        --blue: #2563c9; --red: #d1352b; --line: #8884; --shade: #8881; }
body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.5rem; margin: 0; overflow-wrap: anywhere; }
h2 { font-size: 1.15rem; margin: 2.25rem 0 .5rem; overflow-wrap: anywhere; }
p, li, dd, figcaption { max-width: 52rem; overflow-wrap: anywhere; }
p { margin: .4rem 0; }
i { font-style: normal; }
small, footer, .faint { color: #777; }
code { font: .85rem/1.5 ui-monospace, monospace; }
li code, p code, figcaption code { font-size: .95em; font-weight: inherit; background: var(--shade);
                                   padding: 0 .15rem; }
h2 code { font-size: 1.05rem; font-weight: bold; }
ol { padding-left: 1.5rem; }
li { margin: .6rem 0; }
dt { font-weight: bold; margin-top: .4rem; }
dd { margin: 0; }
footer { margin: 2rem 0; }
.note { border-left: 4px solid #d99a06; background: var(--shade); padding: .5rem 1rem; }
.scrolls { overflow-x: auto; }

.source { border: 1px solid var(--line); margin: .75rem 0; }
.row { display: grid; grid-template-columns: 3rem minmax(0, 1fr) 6rem; column-gap: .75rem;
       padding-right: .5rem; align-items: baseline; }
.row > small:first-child { text-align: right; }
.row > code { white-space: pre-wrap; overflow-wrap: anywhere; }
.heading { background: var(--shade); border-bottom: 1px solid var(--line); padding-block: .25rem; }
.heading small:nth-child(2) { overflow-wrap: anywhere; }
.idle code { color: #888; }
.costly { background: #d1352b14; box-shadow: inset 4px 0 var(--red); }
.lanes { font-size: .75rem; text-align: right; padding: 0 .25rem;
         background: linear-gradient(to right, #2563c938 var(--share), var(--shade) 0); }
.remarks { grid-column: 2 / 4; min-width: 0; margin: 0 0 .35rem 1.5rem; font-size: .85rem; }
.remarks p { margin: .25rem 0; }
.counts { color: var(--blue); }
summary { cursor: pointer; }
.counts em { font-style: normal; font-weight: bold; color: var(--red); }
figure { margin: .25rem 0 .75rem; }

.sectors { display: grid; grid-template-columns: repeat(auto-fill, minmax(12.5rem, 1fr));
           gap: .4rem .5rem; margin-top: .5rem; }
.sectors small { display: flex; justify-content: space-between; font-size: .7rem; }
.sector { position: relative; height: 1.25rem; outline: 1px solid #888;
          background: Canvas; }
.sector i, .banks i { background: var(--blue); color: white; font-size: .65rem; text-align: center;
                      box-shadow: inset -1px 0 #fff9; }
.sector i { position: absolute; height: 100%; line-height: 1.25rem; }
.banks { display: grid; grid-template-columns: 3rem repeat(32, minmax(1.05rem, 1.6rem));
         row-gap: 1px; width: max-content; max-width: 100%; margin-top: .5rem; line-height: .9rem; }
.banks small { font-size: .65rem; text-align: center; white-space: nowrap; }
.banks span { grid-row: 2 / var(--end); background: Canvas;
              box-shadow: inset -1px 0 var(--line); }
.banks .conflict { background: var(--red); }

.timeline { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .25rem .75rem;
            align-items: center; margin-top: .75rem; font-size: .8rem; }
.bars, .axis { position: relative; height: 1.6rem; }
.bars { background: var(--shade); }
.bars i { position: absolute; height: 100%; min-width: 2px; overflow: hidden; white-space: nowrap;
          text-indent: .25rem; line-height: 1.6rem; color: white; box-shadow: inset -1px 0 #fff9; }
.axis small { position: absolute; border-left: 1px solid #888; padding-left: .2rem;
              white-space: nowrap; }
.legend { font-size: .8rem; }
.legend span { display: inline-block; margin-right: .75rem; }
.legend i { display: inline-block; width: .8rem; height: .8rem; vertical-align: -.1rem; }
.upload { background: #b56400; }
.compute { background: var(--blue); }
.download { background: #16804a; }
.host_function { background: #8a44b8; }
.host_wait { background: #777; }

@media (prefers-color-scheme: dark) {
  small, footer, .faint { color: #aaa; }
  .counts { color: #8ab4ff; }
  .counts em { color: #ff8a80; }
}
@media (max-width: 40rem) {
  body { padding: 0 .5rem; }
  .row { grid-template-columns: 1.75rem minmax(0, 1fr) 2.5rem; column-gap: .4rem; }
  .row > code { font-size: .75rem; }
  .remarks { grid-column: 1 / 4; margin-left: .75rem; }
  .sectors { grid-template-columns: repeat(auto-fill, minmax(9.5rem, 1fr)); }
  .sectors small, .sector i { font-size: .6rem; }
}
)css";

}  // namespace profiler

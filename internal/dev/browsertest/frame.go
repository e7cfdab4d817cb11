package browsertest

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Frame returns the tab's first frame, of any site. Its scripts see that frame's document and storage, but not its
// variables. Click and the methods that run scripts work there; the others still act on the tab.
func (p *Page) Frame() *Page { return &Page{t: p.t, ctx: p.ctx, console: p.console, inFrame: true} }

func evaluate[T any](p *Page, expression string) chromedp.Action[T] {
	if !p.inFrame {
		return chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise)
	}
	return func(ctx context.Context, target *chromedp.Target) (none T, _ error) {
		tree, err := chromedp.Call(ctx, page.GetFrameTree, struct{}{})
		if err != nil {
			return none, err
		}
		if len(tree.FrameTree.ChildFrames) == 0 {
			return none, errors.New("the page has no frame")
		}
		frame := tree.FrameTree.ChildFrames[0].Frame.ID
		world, err := chromedp.Call(ctx, page.CreateIsolatedWorld,
			page.CreateIsolatedWorldParams{FrameID: frame, WorldName: "browsertest"})
		if err != nil {
			return none, err
		}
		inWorld := func(params *runtime.EvaluateParams) { params.ContextID = world.ExecutionContextID }
		return chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise, inWorld)(ctx, target)
	}
}

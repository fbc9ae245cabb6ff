// Calls every operation through the client that OpenAPI Generator makes.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"

	"client/gridstep"
)

func main() {
	configuration := gridstep.NewConfiguration()
	expect("http://localhost:8080", configuration.Servers[0].URL)
	configuration.Servers[0].URL = os.Getenv("URL")
	client, ctx := gridstep.NewAPIClient(configuration), context.Background()
	expect("ok", must(client.ServiceAPI.CheckHealth(ctx).Execute()).Status)

	box, grid, enabled := client.BoxDeliveryAPI, []string{"2111", "0030"}, gridstep.PtrBool(true)
	counted := gridstep.SolveRequest{Grid: grid, IncludeMoves: enabled, IncludeSolutionCount: enabled}
	solution := must(box.SolveBoxDelivery(ctx).SolveRequest(counted).Execute())
	expect("RD", solution.GetMoves())
	expect(1, solution.GetSolutionCount())
	attempt := gridstep.ReplayRequest{Grid: grid, Moves: "R", IncludeHint: enabled}
	expect("D", must(box.ReplayBoxDelivery(ctx).ReplayRequest(attempt).Execute()).Hint.GetMoves())
	limited := gridstep.BatchRequest{Puzzles: []gridstep.SolveRequest{{Grid: grid, MaxSteps: gridstep.PtrInt32(1)}}}
	expect(nil, must(box.BatchBoxDelivery(ctx).BatchRequest(limited).Execute()).Results[0].Solution.Steps.Get())
	levelRequest := gridstep.GenerateRequest{Rows: 7, Columns: 7, Steps: gridstep.PtrInt32(5), Seed: gridstep.PtrInt32(1)}
	expect(5, len(must(box.GenerateBoxDelivery(ctx).GenerateRequest(levelRequest).Execute()).Moves))
	attempts := gridstep.GradeRequest{Grid: grid, Attempts: []string{"U"}}
	lost := must(box.GradeBoxDelivery(ctx).GradeRequest(attempts).Execute()).Results[0]
	expect("R", lost.GetBetterMove())
	expect(nil, lost.StepsLeft.Get())
	table := must(box.PositionsBoxDelivery(ctx).PositionsRequest(gridstep.PositionsRequest{Grid: grid}).Execute())
	expect(1, table.Positions[0].Next.GetRight())
	packRequest := gridstep.PackRequest{Rows: 7, Columns: 7, MinSteps: 5, MaxSteps: 6, Count: 2}
	expect(6, must(box.PackBoxDelivery(ctx).PackRequest(packRequest).Execute()).Levels[1].Steps)
	expect("1111", must(box.ReachableBoxDelivery(ctx).ReachableRequest(gridstep.ReachableRequest{Grid: grid}).Execute()).Reachable[0])

	coins, board := client.TwoCoinsAPI, []string{"#oo."}
	expect(2, must(coins.SolveTwoCoins(ctx).SolveRequest(gridstep.SolveRequest{Grid: board}).Execute()).GetSteps())
	fall := gridstep.ReplayRequest{Grid: board, Moves: "U"}
	expect(gridstep.REPLAYOUTCOME_FELL, must(coins.ReplayTwoCoins(ctx).ReplayRequest(fall).Execute()).Outcome)
	batch := must(coins.BatchTwoCoins(ctx).BatchRequest(limited).Execute())
	expect(gridstep.PROBLEMCODE_INVALID_GRID, batch.Results[0].Error.Code)
	level := must(coins.GenerateTwoCoins(ctx).GenerateRequest(levelRequest).Execute())
	attempts = gridstep.GradeRequest{Grid: level.Grid, Attempts: []string{level.Moves}}
	expect(gridstep.GRADEVERDICT_SHORTEST, must(coins.GradeTwoCoins(ctx).GradeRequest(attempts).Execute()).Results[0].Verdict)
	table = must(coins.PositionsTwoCoins(ctx).PositionsRequest(gridstep.PositionsRequest{Grid: board}).Execute())
	expect(2, table.Positions[0].GetStepsLeft())
	expect(5, must(coins.PackTwoCoins(ctx).PackRequest(packRequest).Execute()).Levels[0].Steps)
	expect("0111", must(coins.ReachableTwoCoins(ctx).ReachableRequest(gridstep.ReachableRequest{Grid: board}).Execute()).Reachable[0])

	_, _, err := coins.SolveTwoCoins(ctx).SolveRequest(gridstep.SolveRequest{Grid: []string{"oo", "?"}}).Execute()
	var apiError *gridstep.GenericOpenAPIError
	expect(true, errors.As(err, &apiError))
	expect(1, *apiError.Model().(gridstep.Problem).Row)
	fmt.Println("the Go client works")
}

func must[Response any](response Response, _ *http.Response, err error) Response {
	if err != nil {
		log.Fatal(err)
	}
	return response
}

func expect[Value comparable](expected Value, actual Value) {
	if expected != actual {
		log.Fatalf("expected %v but got %v", expected, actual)
	}
}

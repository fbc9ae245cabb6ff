import java.util.List;
import java.util.Objects;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.BoxDeliveryApi;
import org.openapitools.client.api.ServiceApi;
import org.openapitools.client.api.TwoCoinsApi;
import org.openapitools.client.model.BatchRequest;
import org.openapitools.client.model.GenerateRequest;
import org.openapitools.client.model.GradeRequest;
import org.openapitools.client.model.GradeVerdict;
import org.openapitools.client.model.PackRequest;
import org.openapitools.client.model.PositionsRequest;
import org.openapitools.client.model.Problem;
import org.openapitools.client.model.ProblemCode;
import org.openapitools.client.model.ReachableRequest;
import org.openapitools.client.model.ReplayOutcome;
import org.openapitools.client.model.ReplayRequest;
import org.openapitools.client.model.SolveRequest;

/** Calls every operation through the client that OpenAPI Generator makes. */
final class Client {
    public static void main(String[] arguments) throws Exception {
        var client = new ApiClient();
        client.updateBaseUri(System.getenv("URL"));
        expect("ok", new ServiceApi(client).checkHealth().getStatus());

        var box = new BoxDeliveryApi(client);
        var map = List.of("2111", "0030");
        expect("RD", box.solveBoxDelivery(new SolveRequest().grid(map).includeMoves(true)).getMoves());
        var counted = box.solveBoxDelivery(new SolveRequest().grid(map).includeSolutionCount(true).includeGrid(true));
        expect(List.of(1, map), List.of(counted.getSolutionCount(), counted.getGrid()));
        var attempt = new ReplayRequest().grid(map).moves("R").includeHint(true).includePositions(true);
        expect("D", box.replayBoxDelivery(attempt).getHint().getMoves());
        var limited = new BatchRequest().addPuzzlesItem(new SolveRequest().grid(map).maxSteps(1));
        expect(null, box.batchBoxDelivery(limited).getResults().get(0).getSolution().getSteps());
        var levelRequest = new GenerateRequest().rows(7).columns(7).steps(5).seed(1);
        expect(5, box.generateBoxDelivery(levelRequest).getMoves().length());
        var fall = box.gradeBoxDelivery(new GradeRequest().grid(map).addAttemptsItem("U")).getResults().get(0);
        expect(List.of(GradeVerdict.FELL, "R"), List.of(fall.getVerdict(), fall.getBetterMove()));
        expect(null, fall.getStepsLeft());
        var start = box.positionsBoxDelivery(new PositionsRequest().grid(map)).getPositions().get(0);
        expect(List.of(2, 1), List.of(start.getStepsLeft(), start.getNext().getRight()));
        var packRequest = new PackRequest().rows(7).columns(7).minSteps(5).maxSteps(6).count(2);
        expect(6, box.packBoxDelivery(packRequest).getLevels().get(1).getSteps());
        expect("1111", box.reachableBoxDelivery(new ReachableRequest().grid(map)).getReachable().get(0));

        var coins = new TwoCoinsApi(client);
        var board = List.of("#oo.");
        expect(2, coins.solveTwoCoins(new SolveRequest().grid(board)).getSteps());
        expect(ReplayOutcome.FELL, coins.replayTwoCoins(new ReplayRequest().grid(board).moves("U")).getOutcome());
        expect(ProblemCode.INVALID_GRID, coins.batchTwoCoins(limited).getResults().get(0).getError().getCode());
        var level = coins.generateTwoCoins(levelRequest);
        var grades = coins.gradeTwoCoins(new GradeRequest().grid(level.getGrid()).addAttemptsItem(level.getMoves()));
        expect(GradeVerdict.SHORTEST, grades.getResults().get(0).getVerdict());
        expect(2, coins.positionsTwoCoins(new PositionsRequest().grid(board)).getPositions().get(0).getStepsLeft());
        expect(5, coins.packTwoCoins(packRequest).getLevels().get(0).getSteps());
        expect(List.of("0111"), coins.reachableTwoCoins(new ReachableRequest().grid(board)).getReachable());

        try {
            coins.solveTwoCoins(new SolveRequest().grid(List.of("oo", "?")));
            throw new AssertionError("a bad grid was accepted");
        } catch (ApiException exception) {
            var problem = client.getObjectMapper().readValue(exception.getResponseBody(), Problem.class);
            expect(List.of(ProblemCode.INVALID_GRID, 1), List.of(problem.getCode(), problem.getRow()));
        }
        System.out.println("the Java client works");
    }

    private static void expect(Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) {
            throw new AssertionError("expected " + expected + " but got " + actual);
        }
    }
}

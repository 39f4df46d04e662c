"""How people come by seats: new rooms, codes and open challenges."""
